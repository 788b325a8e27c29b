#!/usr/bin/env python3
"""Measures `mnet query` and `mnet embed` on a benchmark whose first fold is hidden from the model.

The benchmark is a folder with `networks/`, `bp.tsv.gz`, `mf.tsv.gz`, `cc.tsv.gz` and `folds.tsv`.
"""

import argparse
import io
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.linalg import solve
from sklearn.metrics import average_precision_score

ASPECTS = {"bp": "P", "mf": "F", "cc": "C"}


def run(*words: object) -> str:
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True).stdout


def read(source: Path | str, names: list[str] | None = None) -> pd.DataFrame:
    stream = io.StringIO(source) if isinstance(source, str) else source
    return pd.read_csv(stream, sep="\t", names=names, keep_default_na=False, dtype={"protein": str})


def measure_query(mnet: Path, model: Path, labels: pd.DataFrame, hidden: set[str], terms: int) -> None:
    """Each term's known members are a list, and its hidden members are to be found."""
    members = [set(genes) for _, genes in labels.groupby("term").protein]
    members = [genes for genes in members if genes & hidden and len(genes - hidden) > 1]
    random, rows = np.random.default_rng(0), []
    for at in random.choice(len(members), min(terms, len(members)), replace=False):
        ranking = read(run(mnet, "query", model, *members[at] - hidden, "--format", "tsv")).query("role == 'candidate'")
        among = {"all candidates": ranking, "hidden proteins": ranking[ranking.protein.isin(hidden)]}
        row = {name: average_precision_score(it.protein.isin(members[at]), it.score) for name, it in among.items()}
        rows.append(row | {"best score": ranking.score.max()})
    found = pd.DataFrame(rows)
    for name in among:
        print(f"  average precision among {name}: {found[name].mean():.4f}")
    print(
        f"  the best candidate's score, quartiles: {found['best score'].quantile([0.25, 0.5, 0.75]).round(3).tolist()}"
    )


def fmax(scores: np.ndarray, truth: np.ndarray) -> float:
    """CAFA's, at 100 thresholds."""
    best = 0.0
    for threshold in np.linspace(0, scores.max(), 101)[1:]:
        called = scores >= threshold
        calls, hits = called.sum(1), (called & truth).sum(1)
        if hits.any():
            precision, recall = (hits[calls > 0] / calls[calls > 0]).mean(), (hits / truth.sum(1)).mean()
            best = max(best, 2 * precision * recall / (precision + recall))
    return best


def measure_vectors(mnet: Path, model: Path, labels: pd.DataFrame, hidden: set[str]) -> None:
    """Kernel ridge regression with the kernel exp(-|x - y|^2) and a penalty of 0.5."""
    vectors = read(run(mnet, "embed", model)).set_index("protein")
    for aspect, own in labels.groupby("aspect"):
        truth = pd.crosstab(own.protein, own.term)
        is_test, x = truth.index.isin(hidden), vectors.loc[truth.index].to_numpy()
        kernel = np.exp(2 * x @ x[~is_test].T - 2)
        fitted = solve(kernel[~is_test] + 0.5 * np.eye(kernel.shape[1]), kernel[is_test].T, assume_a="pos")
        print(f"  Fmax in {aspect}: {fmax(fitted.T @ truth[~is_test].to_numpy(), truth[is_test].to_numpy() > 0):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", choices=["query", "embed"])
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("builds", type=Path, nargs="+", help="the mnet programs to compare")
    parser.add_argument("--terms", type=int, default=200, help="how many lists to query with")
    args = parser.parse_args()

    hidden = set(read(args.benchmark / "folds.tsv", ["protein", "fold"]).query("fold == 1").protein)
    tables = {code: read(args.benchmark / f"{name}.tsv.gz", ["protein", "term"]) for name, code in ASPECTS.items()}
    labels = pd.concat(table.assign(aspect=code) for code, table in tables.items())
    for mnet in args.builds:
        with tempfile.TemporaryDirectory() as folder:
            known, model = Path(folder, "labels.tsv"), Path(folder, "model.mnet")
            labels[~labels.protein.isin(hidden)].to_csv(known, sep="\t", index=False)
            # Neither command depends on the method, so the quickest will do.
            inputs = ["--network", args.benchmark / "networks", "--annotations", known]
            run(mnet, "train", *inputs, "--method", "frequency", "--out", model)
            print(mnet, flush=True)
            if args.command == "query":
                measure_query(mnet, model, labels, hidden, args.terms)
            else:
                measure_vectors(mnet, model, labels, hidden)


if __name__ == "__main__":
    main()
