"""Writes a seeded data set with planted modules, for timing mnet at a chosen shape.

    python scripts/generate.py yeast --out generated/yeast

Each protein belongs to two modules. A co-expression network joins each protein to the 50 that correlate best
with it in noisy profiles of its modules; an interaction network draws a share of its edges within modules; a
term takes most of its 10 to 300 members from a few modules. Networks range from informative to nearly noise.
The presets have the sizes of the MNet paper's four data sets with BP terms, and `tenfold` ten times the
proteins and edges of a real human data set. Needs NumPy and pandas.
"""

import argparse
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
import pandas as pd

MODULE_SIZE = 40
CONDITIONS = 40
NEIGHBOURS = 50
FOLDS = 5

Edges = tuple[np.ndarray, np.ndarray, np.ndarray]


@dataclass
class Shape:
    proteins: int
    networks: int
    coexpression: int  # How many of the networks.
    edges: int  # In each of the others.
    terms: int


PRESETS = {
    "yeast": Shape(proteins=3_904, networks=44, coexpression=36, edges=15_000, terms=1_089),
    "human": Shape(proteins=13_281, networks=8, coexpression=1, edges=60_000, terms=3_413),
    "mouse": Shape(proteins=21_603, networks=10, coexpression=1, edges=60_000, terms=4_123),
    "fly": Shape(proteins=13_562, networks=38, coexpression=2, edges=12_000, terms=1_883),
    "tenfold": Shape(proteins=170_000, networks=8, coexpression=1, edges=615_000, terms=3_600),
}


class Modules:
    def __init__(self, proteins: int, random: np.random.Generator) -> None:
        self.proteins, self.random = proteins, random
        self.count = max(2 * proteins // MODULE_SIZE, 1)
        self.of_protein = random.permutation(np.arange(2 * proteins) % self.count).reshape(proteins, 2)
        self.members = np.argsort(self.of_protein.ravel(), kind="stable") // 2
        self.sizes = np.bincount(self.of_protein.ravel())
        self.starts = np.cumsum(self.sizes) - self.sizes

    def draw(self, modules: np.ndarray, fidelity: float) -> np.ndarray:
        """For each module, one of its proteins with probability `fidelity`, and else any protein."""
        inside = self.members[self.starts[modules] + self.random.integers(self.sizes[modules])]
        anywhere = self.random.integers(self.proteins, size=len(modules))
        return np.where(self.random.random(len(modules)) < fidelity, inside, anywhere)

    def interactions(self, edges: int, quality: float) -> Edges:
        modules = self.random.integers(self.count, size=edges)
        return self.draw(modules, 1), self.draw(modules, quality / 2), np.ones(edges)

    def coexpression(self, quality: float) -> Edges:
        signal = self.random.standard_normal((self.count, CONDITIONS))[self.of_protein].sum(axis=1)
        profiles = (2 * quality * signal + self.random.standard_normal(signal.shape)).astype(np.float32)
        profiles -= profiles.mean(axis=1, keepdims=True)
        profiles /= np.linalg.norm(profiles, axis=1, keepdims=True)
        keep, best, weights = min(NEIGHBOURS, self.proteins - 1), [], []
        for first in range(0, self.proteins, 1024):
            correlation = profiles[first : first + 1024] @ profiles.T
            np.fill_diagonal(correlation[:, first:], -1)
            best.append(np.argpartition(correlation, -keep, axis=1)[:, -keep:].copy())
            weights.append(np.take_along_axis(correlation, best[-1], axis=1))
        return np.repeat(np.arange(self.proteins), keep), np.vstack(best).ravel(), np.vstack(weights).ravel()

    def term(self, pool: np.ndarray) -> np.ndarray:
        """The members of one term, among the proteins marked in `pool`."""
        size = int(10 * 30 ** (self.random.random() ** 1.6))
        modules = self.random.integers(self.count, size=1 + size // 25)
        drawn = pd.unique(self.draw(self.random.choice(modules, 4 * size), 0.7))
        return np.asarray(drawn[pool[drawn]][:size])


def write(path: Path, *columns: np.ndarray) -> None:
    compression = {"method": "gzip", "compresslevel": 3, "mtime": 0} if path.suffix == ".gz" else None
    table = pd.DataFrame(dict(enumerate(columns)))
    table.to_csv(path, sep="\t", header=False, index=False, compression=compression)


def generate(shape: Shape, seed: int, out: Path) -> None:
    random = np.random.default_rng(seed)
    modules = Modules(shape.proteins, random)
    names = np.array([f"P{protein:06}" for protein in range(shape.proteins)], dtype=object)
    present = np.zeros(shape.proteins, dtype=bool)
    (out / "networks").mkdir(parents=True)
    for network in range(shape.networks):
        quality = random.uniform(0.05, 0.7)
        if network < shape.coexpression:
            kind, (a, b, weight) = "coexpression", modules.coexpression(quality)
        else:
            kind, (a, b, weight) = "interactions", modules.interactions(shape.edges, quality)
        low, high, weight = np.minimum(a, b), np.maximum(a, b), weight.astype(float).round(4)
        once = np.unique(low * shape.proteins + high, return_index=True)[1]
        once = once[(low[once] != high[once]) & (weight[once] > 0)]
        present[low[once]] = present[high[once]] = True
        write(out / f"networks/{kind}{network + 1:03}.tsv.gz", names[low[once]], names[high[once]], weight[once])

    labelled = present & (random.random(shape.proteins) < 0.9)
    members = [modules.term(labelled) for _ in range(shape.terms)]
    terms = np.repeat([f"T{term:05}" for term in range(shape.terms)], [len(term) for term in members])
    write(out / "bp.tsv.gz", names[np.concatenate(members)], terms)
    write(out / "folds.tsv", names[present], random.permutation(int(present.sum())) % FOLDS + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("preset", choices=PRESETS)
    for field in fields(Shape):
        parser.add_argument(f"--{field.name}", type=int, help="overrides the preset")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, required=True, help="a new folder")
    args = parser.parse_args()
    if (args.out / "networks").exists():
        parser.error(f"{args.out} already holds a data set")
    overrides = {field.name: getattr(args, field.name) for field in fields(Shape)}
    shape = replace(PRESETS[args.preset], **{name: value for name, value in overrides.items() if value is not None})
    generate(shape, args.seed, args.out)


if __name__ == "__main__":
    main()
