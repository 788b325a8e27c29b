"""Times `mnet evaluate` beside the NumPy baseline, and checks its results against expected ones.

    cargo build --release
    python scripts/compare_baseline.py --baseline DATA/reference/baseline.py --out bench DATA/benchmarks/*/

A data set is a folder with networks/, folds.tsv and any of bp.tsv.gz, mf.tsv.gz and cc.tsv.gz. Results are held
to expected.tsv and expected_weights.tsv beside that folder if they have the method, and else to the baseline's own.
Exits with 1 if one is out of tolerance. Needs pandas, and Linux for the memory figures.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd

METRIC_TOLERANCE = 0.003
PAPER_MICRO_F1_TOLERANCE = 0.01
WEIGHT_TOLERANCE = 0.1


def measure(command: list[str | Path]) -> tuple[float, int]:
    """Runs a whole process, and gives its seconds and peak kilobytes."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return time.perf_counter() - started, usage.ru_maxrss


def run_baseline(args: argparse.Namespace, data: Path, aspect: str, out: Path) -> tuple[float, int]:
    record = out / "time.txt"
    if not (args.reuse and record.exists()):
        cost = measure([sys.executable, args.baseline, data, aspect, "--method", args.method, "--out", out])
        record.write_text(f"{cost[0]} {cost[1]}\n")
    seconds, kilobytes = record.read_text().split()
    return float(seconds), int(kilobytes)


def run_mnet(args: argparse.Namespace, data: Path, aspect: str, out: Path) -> tuple[float, int]:
    command = [args.mnet, "evaluate", "--quiet", "--network", data / "networks", "--aspect", aspect]
    command += ["--annotations", data / f"{aspect}.tsv.gz", "--folds-file", data / "folds.tsv"]
    command += ["--method", args.method, "--out", out, *["--exact"] * args.exact]
    runs = [measure(command) for _ in range(args.runs)]
    record = pd.read_json(out / "run.json", typ="series")
    # A child's own figure, because the system's includes the pages that it shared with this script at the fork.
    return statistics.median(seconds for seconds, _ in runs), record["peak_memory_bytes"] // 1024


def read(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t")


def fold_means(folder: Path) -> tuple[pd.Series, pd.Series]:
    metrics, weights = read(folder / "metrics.tsv"), read(folder / "weights.tsv")
    return metrics.groupby("metric")["value"].mean(), weights.groupby("network")["weight"].mean()


def expected_means(data: Path, aspect: str, method: str) -> tuple[pd.Series, pd.Series]:
    def rows(name: str) -> pd.DataFrame:
        table = read(data.parent / name).set_index(["benchmark", "aspect", "method", "setting"])
        return table[table.index == (data.name, aspect, method, "default")]

    return rows("expected.tsv").iloc[0], rows("expected_weights.tsv").set_index("network")["weight"]


def compare(args: argparse.Namespace, data: Path, aspect: str) -> bool:
    """Prints one task's row, and says whether its results are right."""
    out = args.out / f"{data.name}-{aspect}-{args.method}"
    their_seconds, their_memory = run_baseline(args, data, aspect, out / "baseline")
    seconds, memory = run_mnet(args, data, aspect, out / "mnet")
    metrics, weights = fold_means(out / "mnet")
    expected = data.parent / "expected.tsv"
    if expected.exists() and args.method in set(read(expected)["method"]):
        right_metrics, right_weights = expected_means(data, aspect, args.method)
    else:
        right_metrics, right_weights = fold_means(out / "baseline")
    gaps = (metrics - right_metrics).abs()
    gap, paper_gap = gaps.drop("micro_f1_paper").max(skipna=False), gaps["micro_f1_paper"]
    weight_gap = (weights - right_weights).abs().sum(skipna=False) / right_weights.sum()
    print(
        f"| {data.name} {aspect.upper()} | {their_seconds:.1f} | {seconds:.2f} | {their_seconds / seconds:.0f}x "
        f"| {their_memory * 1.024e-3:.0f} | {memory * 1.024e-3:.0f} | {gap:.4f} | {paper_gap:.4f} | {weight_gap:.3f} |",
        flush=True,
    )
    return bool(gap <= METRIC_TOLERANCE and paper_gap <= PAPER_MICRO_F1_TOLERANCE and weight_gap <= WEIGHT_TOLERANCE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="+", help="data set folders")
    parser.add_argument("--baseline", type=Path, required=True, help="baseline.py")
    parser.add_argument("--mnet", type=Path, default=Path(__file__).parent.parent / "target/release/mnet")
    parser.add_argument("--method", choices=["mnet", "mnet-paper", "sw"], default="mnet")
    parser.add_argument("--exact", action="store_true", help="run mnet without its sketch")
    parser.add_argument("--aspect", default="bp,mf,cc")
    parser.add_argument("--runs", type=int, default=3, help="runs of mnet, of which the median counts")
    parser.add_argument("--reuse", action="store_true", help="keep baseline runs that are already in --out")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()

    print("| Task | Baseline s | mnet s | Ratio | Baseline MB | mnet MB | Metric gap | Paper F1 gap | Weight gap |")
    print("|---|---|---|---|---|---|---|---|---|")
    tasks = [(data, aspect) for data in args.data for aspect in args.aspect.split(",")]
    right = [compare(args, data, aspect) for data, aspect in tasks if (data / f"{aspect}.tsv.gz").exists()]
    sys.exit(0 if right and all(right) else 1)


if __name__ == "__main__":
    main()
