"""The 48 edge-metric baselines of open discovery in vectorised NumPy: an oracle for mnet, and its speed baseline.

python scripts/discovery_baseline.py RECORDS.tsv --cutoff 1978 [--queries FILE] [--mnet target/release/mnet]

RECORDS has a document, a year and concepts separated by `|` on each line, and no header. With --mnet, both run and are
compared. Otherwise the metrics are printed.
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy.special import xlogy

METRICS = ["npmi", "scp", "chi2", "t-test", "llr", "jaccard", "count", "doc-count"]
METHODS = [f"{m}/{agg}/{acc}" for agg in ("min", "avg", "max") for acc in ("sum", "max") for m in METRICS]
MEASURES = ["mr", "map", "mrr", "r_precision"]


def links(incidence: sp.csr_matrix) -> sp.csr_matrix:
    """How many rows hold each pair of different columns."""
    return without_diagonal(incidence.T @ incidence)


def without_diagonal(matrix: sp.spmatrix) -> sp.csr_matrix:
    counts = matrix.tocsr()
    counts.setdiag(0)
    counts.eliminate_zeros()
    counts.sort_indices()
    return counts


def indicator(rows: np.ndarray, columns: np.ndarray, width: int) -> sp.csr_matrix:
    return (sp.csr_matrix((np.ones(len(rows)), (rows, columns)), shape=(rows.max() + 1, width)) > 0).astype(float)


def document_links(units: sp.csr_matrix, document_of: np.ndarray) -> sp.csr_matrix:
    """How many documents have a unit that holds each pair."""
    width, mentions = units.shape[1], units.tocoo()
    rows, keys = pd.factorize(document_of[mentions.row] * width + mentions.col)
    partners = (indicator(rows, mentions.row, units.shape[0]) @ units).sign()
    return without_diagonal(indicator(np.arange(len(keys)), keys % width, width).T @ partners)


def edge_values(counts: sp.csr_matrix, documents: sp.csr_matrix, units: np.ndarray, n: int) -> np.ndarray:
    """Entries by METRICS."""
    k, ends = counts.data, (np.repeat(units, np.diff(counts.indptr)), units[counts.indices])
    x, y = np.minimum(*ends), np.maximum(*ends)
    cells = [(k, x, y), (x - k, x, n - y), (y - k, n - x, y), (n - x - y + k, n - x, n - y)]
    with np.errstate(divide="ignore", invalid="ignore"):
        columns = [
            np.where(k == n, 1, np.log(k * n / (x * y)) / -np.log(k / n)),
            k * k / (x * y),
            np.where(y == n, 0, n * (k * n - x * y) ** 2 / (x * y * (n - x) * (n - y))),
            (k - x * y / n) / np.sqrt(k),
            2 * sum(np.where(seen > 0, xlogy(seen, seen * n / (row * column)), 0) for seen, row, column in cells),
            k / (x + y - k),
            k,
            documents.data,
        ]
    return np.stack(columns, axis=1)


def path_scores(counts: sp.csr_matrix, values: np.ndarray, a: int) -> tuple[np.ndarray, np.ndarray]:
    """The candidates two steps from `a`, and METHODS by candidates."""
    own = np.arange(counts.indptr[a], counts.indptr[a + 1])
    near = counts.indices[own]
    lengths = counts.indptr[near + 1] - counts.indptr[near]
    first = np.repeat(own, lengths)
    second = np.arange(lengths.sum()) + np.repeat(counts.indptr[near] - np.cumsum(lengths) + lengths, lengths)
    is_far = np.ones(counts.shape[0], bool)
    is_far[near] = is_far[a] = False
    kept = np.flatnonzero(is_far[counts.indices[second]])
    kept = kept[np.argsort(counts.indices[second[kept]], kind="stable")]
    ends = counts.indices[second[kept]]
    starts = np.flatnonzero(np.diff(ends, prepend=-1))
    if not len(starts):
        return ends, np.empty((len(METHODS), 0))
    ab, bc = values[first[kept]], values[second[kept]]
    paths = (np.minimum(ab, bc), (ab + bc) / 2, np.maximum(ab, bc))
    totals = [join.reduceat(path, starts) for path in paths for join in (np.add, np.maximum)]
    return ends[starts], np.ascontiguousarray(np.hstack(totals).T)


def measure(scores: np.ndarray, is_gold: np.ndarray) -> np.ndarray:
    """METHODS by MEASURES for one query."""
    ordered, gold = np.sort(scores, axis=1), np.sort(scores[:, is_gold], axis=1)

    def at_least(among: np.ndarray, side: str) -> np.ndarray:
        return among.shape[1] - np.array([row.searchsorted(own, side) for row, own in zip(among, gold, strict=True)])

    reach = at_least(ordered, "left")
    ranks = (at_least(ordered, "right") + 1 + reach) / 2
    parts = (ranks, at_least(gold, "left") / reach, 1 / ranks, ranks <= is_gold.sum())
    return np.stack([part.mean(axis=1) for part in parts], axis=1)


def benchmark(records: Path, cutoff: int, queries: Path | None) -> pd.DataFrame:
    table = pd.read_csv(records, sep="\t", names=["document", "year", "concept"], keep_default_na=False)
    table = table.assign(concept=table["concept"].str.split("|")).explode("concept")
    columns, concepts = pd.factorize(table["concept"])
    rows, known = table.index.to_numpy(), (table["year"] <= cutoff).to_numpy()
    units = indicator(rows[known], columns[known], len(concepts))
    documents = document_links(units, pd.factorize(table["document"][~table.index.duplicated()])[0])
    counts, later = links(units), links(indicator(rows[~known], columns[~known], len(concepts)))
    values = edge_values(counts, documents, np.asarray(units.sum(axis=0)).ravel(), len(set(rows[known])))

    results = []
    for a in concepts.get_indexer(pd.Index(queries.read_text().split())) if queries else range(len(concepts)):
        candidates, scores = path_scores(counts, values, int(a))
        is_gold = np.isin(candidates, later.indices[later.indptr[a] : later.indptr[a + 1]])
        if is_gold.any():
            results.append(measure(scores, is_gold))
    return pd.DataFrame(np.mean(results, axis=0), index=METHODS, columns=MEASURES)


def run_mnet(mnet: str, records: Path, cutoff: int, queries: Path | None) -> tuple[pd.DataFrame, float]:
    with tempfile.TemporaryDirectory() as out:
        command = [mnet, "-q", "discover", "benchmark", "--input", str(records), "--cutoff", str(cutoff)]
        command += ["--method", ",".join(METRICS), "--out", out] + (["--queries", str(queries)] if queries else [])
        started = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        seconds = time.perf_counter() - started
        table = pd.read_csv(Path(out) / "metrics.tsv", sep="\t")
    return table.pivot(index="method", columns="metric", values="value").loc[METHODS, MEASURES], seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("records", type=Path)
    parser.add_argument("--cutoff", type=int, required=True)
    parser.add_argument("--queries", type=Path)
    parser.add_argument("--mnet")
    arguments = parser.parse_args()
    job = (arguments.records, arguments.cutoff, arguments.queries)
    started = time.perf_counter()
    expected = benchmark(*job)
    seconds = time.perf_counter() - started
    if not arguments.mnet:
        print(expected.to_string())
        return
    runs = sorted((run_mnet(arguments.mnet, *job) for _ in range(5)), key=lambda run: run[1])
    found, own_seconds = runs[2]
    print(f"NumPy {seconds:.2f} s, mnet {own_seconds:.3f} s (median of 5): {seconds / own_seconds:.1f}x")
    print("Largest differences:", (found - expected).abs().max().to_dict())


if __name__ == "__main__":
    main()
