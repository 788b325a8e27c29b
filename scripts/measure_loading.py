"""Times mnet on three large generated files, each beside its yardstick.

    cargo build --release && pip install numpy
    python scripts/measure_loading.py --work target/loading [string] [gaf] [expression]

The files are made once, from a fixed seed, and take about 420 MB.
"""

import argparse
import gzip
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

PROTEINS = 19_700
MODULE = 50
CHANNELS = "neighborhood fusion cooccurence coexpression experimental database textmining"
NUMPY = """
import sys, time, numpy as np
x = np.load(sys.argv[1])
start = time.perf_counter()
x -= x.mean(1, keepdims=True)
x /= np.linalg.norm(x, axis=1, keepdims=True)
for first in range(0, len(x), 2000):
    np.argpartition(x[first : first + 2000] @ x.T, -51, axis=1)[:, -51:]
blocks = time.perf_counter() - start
start = time.perf_counter()
whole = x @ x.T
for first in range(0, len(x), 2000):
    np.argpartition(whole[first : first + 2000], -51, axis=1)[:, -51:]
print(f"NumPy, product and partition only: {blocks:.2f} s in blocks, {time.perf_counter() - start:.2f} s whole")
"""


def protein(number: int) -> str:
    return f"9606.ENSP{number * 7919 % 999_983:011}"


def string_rows() -> Iterator[str]:
    """14 million rows, every pair twice. One in eight reaches 400, among them half of those within a module."""
    random = np.random.default_rng(1)
    a, b = random.integers(PROTEINS, size=(2, 7_400_000))
    b[:300_000] = a[:300_000] // MODULE * MODULE + b[:300_000] % MODULE
    pairs = np.unique(np.minimum(a, b)[a != b] * PROTEINS + np.maximum(a, b)[a != b])
    a, b = np.divmod(random.permutation(pairs)[:7_000_000], PROTEINS)
    patterns = []
    for low, high in [(150, 400)] * 2048 + [(400, 1000)] * 2048:
        combined = int(random.integers(low, high))
        present = random.random(7) < [0.05, 0.01, 0.03, 0.6, 0.5, 0.1, 0.8]
        patterns.append(" ".join(map(str, [*(random.integers(41, combined, 7) * present), combined])))
    is_strong = random.random(len(a)) < np.where(a // MODULE == b // MODULE, 0.5, 0.113)
    scores = np.tile(random.integers(2048, size=len(a)) + 2048 * is_strong, 2)
    a, b = np.concatenate([a, b]), np.concatenate([b, a])
    names = [protein(number) for number in range(PROTEINS)]
    yield f"protein1 protein2 {CHANNELS} combined_score\n"
    for rows in np.array_split(np.argsort(a, kind="stable"), 200):
        triples = zip(a[rows].tolist(), b[rows].tolist(), scores[rows].tolist(), strict=True)
        yield "".join([f"{names[i]} {names[j]} {patterns[score]}\n" for i, j, score in triples])


def gaf_rows(count: int) -> Iterator[str]:
    """Every thousandth row is human; the rest are of 50,000 other taxa, each row with a gene of its own."""
    yield "!gaf-version: 2.2\n"
    for first in range(0, count, 100_000):
        yield "".join(
            f"UniProtKB\tA{n}\tG{n}\tenables\tGO:{n // 1000 % 100:07}\tPMID:1\tIDA\t\tF\tA protein\tS{n}\tprotein\t"
            f"taxon:{9606 if n % 1000 == 999 else 20_000 + n % 50_000}\t20240101\tUniProt\t\t\n"
            for n in range(first, first + 100_000)
        )


def expression_rows(copy: Path) -> Iterator[str]:
    random = np.random.default_rng(2)
    values = random.normal(size=(20_000, 20)) @ random.normal(size=(20, 500)) / 4 + random.normal(8, 1, (20_000, 500))
    np.save(copy, values.round(3).astype(np.float32))
    yield "gene" + "".join(f"\ts{sample}" for sample in range(500)) + "\n"
    template = "G%d" + "\t%.3f" * 500 + "\n"
    yield from (template % (gene, *row) for gene, row in enumerate(values.tolist()))


def made(path: Path, chunks: Iterator[str]) -> Path:
    if not path.exists():
        draft = path.with_suffix(".draft")
        with gzip.open(draft, "wb", compresslevel=1) if path.suffix == ".gz" else draft.open("wb") as file:
            file.writelines(chunk.encode() for chunk in chunks)
        draft.replace(path)
    return path


def measure(title: str, *command: str | Path, runs: int = 3) -> None:
    """Prints the median time and the peak memory of a whole process."""
    seconds, peak = [], 0
    for _ in range(runs):
        # GNU time, because a child of this process would report this process's memory as its own peak.
        run = subprocess.run(["time", "-f", "%e %M", *command], capture_output=True, text=True)
        if run.returncode:
            raise SystemExit(f"{title} failed: {run.stderr}")
        elapsed, kilobytes = run.stderr.split()[-2:]
        seconds.append(float(elapsed))
        peak = max(peak, int(kilobytes))
    print(f"{title}: {np.median(seconds):.2f} s, {peak * 1024 // 10**6} MB", flush=True)


def string(mnet: Path, work: Path) -> None:
    links = made(work / "links.txt.gz", string_rows())
    rows = (f"{protein(n)}\tGO:{n // MODULE:07}\n{protein(n)}\tGO:1{n // (4 * MODULE):06}\n" for n in range(PROTEINS))
    inputs: list[str | Path] = ["-q", "--network", links, "--annotations", made(work / "modules.tsv", rows)]
    measure("zcat | wc -l", "sh", "-c", 'zcat "$0" | wc -l', links)
    measure("inspect STRING", mnet, "inspect", *inputs)
    measure("inspect STRING, every row and channel", mnet, "inspect", *inputs, "--for-training", "--string-threshold=0")
    measure("evaluate STRING", mnet, "evaluate", *inputs, "--method=mnet", "--out", work / "results", runs=1)


def gaf(mnet: Path, work: Path) -> None:
    network = made(work / "chain.tsv", (f"G{n}\tG{n + 1000}\n" for n in range(999, 10_000_000, 1000)))
    for count in (1_000_000, 10_000_000):
        annotations = made(work / f"{count}.gaf.gz", gaf_rows(count))
        inputs: list[str | Path] = ["--network", network, "--annotations", annotations, "--taxon=9606"]
        measure(f"inspect a GAF of {count} rows", mnet, "inspect", "-q", *inputs, runs=1)


def expression(mnet: Path, work: Path) -> None:
    matrix = made(work / "expression.tsv", expression_rows(work / "expression.npy"))
    measure("inspect expression, parsing included", mnet, "inspect", "-q", "--network", matrix)
    subprocess.run([sys.executable, "-c", NUMPY, work / "expression.npy"], check=True)


def main() -> None:
    cases: dict[str, Callable[[Path, Path], None]] = {"string": string, "gaf": gaf, "expression": expression}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", default=list(cases))
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--mnet", type=Path, default=Path(__file__).parent.parent / "target" / "release" / "mnet")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    for case in args.cases:
        cases[case](args.mnet, args.work)


if __name__ == "__main__":
    main()
