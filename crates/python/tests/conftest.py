"""One small data set, as frames and as files, and the installed command."""

import json
import subprocess
import sysconfig
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mnet

PROTEINS = [f"P{number}" for number in range(120)]
GROUPS = 6


def planted(random, inside):
    """A ring with random edges, of which the share `inside` stays within a group."""
    edges = {(at, (at + GROUPS) % len(PROTEINS)) for at in range(len(PROTEINS))}
    for first in random.integers(len(PROTEINS), size=400):
        step = GROUPS * random.integers(1, 19) if random.random() < inside else random.integers(1, 119)
        edges.add((first, (first + step) % len(PROTEINS)))
    pairs = sorted({tuple(sorted(edge)) for edge in edges})
    rows = [(PROTEINS[a], PROTEINS[b], random.uniform(0.1, 1)) for a, b in pairs]
    return pd.DataFrame(rows, columns=["a", "b", "weight"])


@pytest.fixture(scope="session")
def networks():
    random = np.random.default_rng(0)
    return {"good": planted(random, 0.8), "noisy": planted(random, 0.1)}


@pytest.fixture(scope="session")
def annotations():
    """The first 96 proteins have their group in bp, and a coarser one in mf."""
    rows = [(PROTEINS[at], f"GO:000000{at % GROUPS}", "P") for at in range(96)]
    rows += [(PROTEINS[at], f"GO:000001{at % 3}", "F") for at in range(96)]
    return pd.DataFrame(rows, columns=["protein", "term", "aspect"])


@pytest.fixture(scope="session")
def files(tmp_path_factory, networks, annotations):
    folder = tmp_path_factory.mktemp("data")
    (folder / "networks").mkdir()
    for name, edges in networks.items():
        edges.to_csv(folder / "networks" / f"{name}.tsv", sep="\t", index=False)
    annotations.to_csv(folder / "labels.tsv", sep="\t", index=False)
    (folder / "mnet.toml").write_text('[inputs]\nnetworks = ["networks"]\nannotations = "labels.tsv"\n')
    return folder


@pytest.fixture(scope="session")
def model(networks, annotations):
    return mnet.MNet("mnet").fit(networks, annotations)


@pytest.fixture(scope="session")
def script():
    return Path(sysconfig.get_path("scripts")) / "mnet"


@pytest.fixture
def command(script, tmp_path):
    """Runs `mnet` in the test's folder, and gives its standard output."""

    def run(*arguments):
        done = subprocess.run([script, *map(str, arguments)], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture
def content(tmp_path):
    """A fitted model's file, or a file's bytes: all its data and all that it learned, but not where that came from."""

    def parts(model):
        if not isinstance(model, bytes):
            model.save(tmp_path / "compared.mnet")
            model = (tmp_path / "compared.mnet").read_bytes()
        manifest, arrays = model[20:-32].split(b"\0", 1)
        return json.loads(manifest) | {"provenance": None}, arrays

    return parts
