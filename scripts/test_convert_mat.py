"""Run with: python -m unittest discover -s scripts"""

import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse as sp
from convert_mat import main

LOPSIDED = np.array([[9, 0.5, 0], [2, 0, -1], [0.25, 0, 0]])


def converted(variables: dict[str, Any], *flags: str) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        scipy.io.savemat(f"{folder}/in.mat", variables)
        main([f"{folder}/in.mat", "--out", folder, *flags])
        return {path.stem: path.read_text() for path in Path(folder).rglob("*.tsv")}


class ConvertMat(unittest.TestCase):
    def test_cells_structs_and_dense_matrices_are_networks(self) -> None:
        cells = np.empty((1, 2), dtype=object)
        cells[0, 0], cells[0, 1] = sp.csc_matrix(LOPSIDED), {"data": sp.csc_matrix(LOPSIDED), "source": "text"}
        files = converted({"kernels": cells, "dense": LOPSIDED, "count": 3})
        self.assertEqual(files, dict.fromkeys(["kernels_1", "kernels_2_data", "dense"], "1\t2\t2.0\n1\t3\t0.25\n"))

    def test_names_and_labels(self) -> None:
        genes, terms = np.array(["A", "BB", "C"], dtype=object), np.array(["GO:1", "GO:2"])
        variables = {"w": LOPSIDED, "genes": genes, "y": np.array([[1, -1, 0], [0, 1, 0]]), "terms": terms}
        files = converted(variables, "--names", "genes", "--labels", "y", "--terms", "terms")
        self.assertEqual(files, {"w": "A\tBB\t2.0\nA\tC\t0.25\n", "labels": "A\tGO:1\nBB\tGO:2\n"})

    def test_mixed_sizes_and_nan_are_refused(self) -> None:
        with self.assertRaisesRegex(SystemExit, "--variables"):
            converted({"w": LOPSIDED, "other": np.eye(2)})
        with self.assertRaisesRegex(SystemExit, "NaN"):
            converted({"w": LOPSIDED * np.nan})
