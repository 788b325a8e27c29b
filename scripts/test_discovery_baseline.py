"""mnet's 48 baselines against the NumPy version, on generated sentences of which several share a document."""

import shutil
import tempfile
import unittest
from pathlib import Path

import numpy as np
from discovery_baseline import benchmark, run_mnet


@unittest.skipUnless(shutil.which("mnet"), "mnet is not on the PATH")
class Agreement(unittest.TestCase):
    def test_all_baselines_agree(self) -> None:
        random = np.random.default_rng(0)
        concepts = (random.zipf(1.3, size=random.integers(1, 6)) % 300 for _ in range(1500))
        rows = [f"{at // 3}\t{2000 + at // 300}\t{'|'.join(f'C{c}' for c in own)}\n" for at, own in enumerate(concepts)]
        with tempfile.TemporaryDirectory() as folder:
            records = Path(folder) / "records.tsv"
            records.write_text("".join(rows))
            expected, (found, _) = benchmark(records, 2002, None), run_mnet("mnet", records, 2002, None)
        self.assertGreater(expected["map"].std(), 0.01)
        np.testing.assert_allclose(found, expected, rtol=2e-3, atol=2e-4)
