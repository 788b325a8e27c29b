"""Times every command, and the same work in Python, on generated data of two sizes.

    cargo build --release && pip install .
    python scripts/time_commands.py --out timing

A command's time is its whole process. Python's is its calls in a running session, from the same files. The two take
turns, and each figure is the median of the runs. `fetch` is left out, as its time is the network's.
"""

import argparse
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import pandas as pd

import mnet

SCRIPTS = Path(__file__).parent
# Flags of generate.py, flags of generate_literature.py, and runs.
SIZES = {
    "small": ("--proteins 2000 --networks 4 --edges 8000 --terms 300", "--concepts 2000 --links 60000", 7),
    "large": ("--proteins 15000 --networks 7 --edges 90000 --terms 2000", "--concepts 20000 --links 1000000", 3),
}
PythonCall = Callable[[], object] | None


def prepare(folder: Path, shape: str, literature: str, seed: int) -> None:
    """Writes the data, with an earlier release that lacks one fold's labels, a flat ontology and predictions."""
    generate = [sys.executable, str(SCRIPTS / "generate.py"), "human", f"--out={folder}", f"--seed={seed}"]
    subprocess.run(generate + shape.split(), check=True)
    with (folder / "records.tsv").open("w") as out:
        generate = [sys.executable, str(SCRIPTS / "generate_literature.py"), f"--seed={seed}"]
        subprocess.run(generate + literature.split(), check=True, stdout=out)
    labels = pd.read_csv(folder / "bp.tsv.gz", sep="\t", names=["protein", "term"])
    folds = pd.read_csv(folder / "folds.tsv", sep="\t", names=["protein", "fold"])
    earlier = labels[~labels["protein"].isin(folds["protein"][folds["fold"] == 1])]
    earlier.to_csv(folder / "earlier.tsv", sep="\t", index=False)
    stanzas = (f"[Term]\nid: {term}\nnamespace: process\nis_a: root\n" for term in labels["term"].unique())
    (folder / "flat.obo").write_text("format-version: 1.2\n[Term]\nid: root\nnamespace: process\n" + "".join(stanzas))
    guesses = mnet.MNet("mnet").fit(folder / "networks", earlier).predict(top_k=50)[["protein", "term", "score"]]
    guesses.assign(score=guesses["score"].clip(0.01, 1)).to_csv(folder / "guesses.tsv", sep="\t", index=False)


def jobs(folder: Path) -> list[tuple[str, str, PythonCall]]:
    """Each command's name, its arguments within `folder`, and its Python call. Later ones use earlier outputs."""
    data, records, model = (folder / "networks", folder / "bp.tsv.gz"), folder / "records.tsv", folder / "m.mnet"
    labels = pd.read_csv(data[1], sep="\t", names=["protein", "term"])
    term = labels["term"][0]
    genes = list(labels["protein"][labels["term"] == term][:8])
    inputs, literature = "--network networks --annotations bp.tsv.gz", "--input records.tsv"
    load, estimator, discovery = mnet.MNet.load, mnet.MNet, mnet.Discovery
    return [
        ("inspect", f"inspect {inputs}", None),
        ("train", f"train {inputs} --out m.mnet", lambda: estimator().fit(*data).save(model)),
        ("predict", "predict m.mnet --out p.tsv", lambda: load(model).predict()),
        ("explain", f"explain m.mnet {genes[0]} {term}", lambda: load(model).explain(genes[0], term)),
        ("query", f"query m.mnet {' '.join(genes)}", lambda: load(model).query(genes)),
        ("evaluate", f"evaluate {inputs} --out e", lambda: estimator().evaluate(*data)),
        (
            "sweep",
            f"sweep {inputs} --method mnet --param lambda --values 0.1,10 --folds 2 --out s",
            lambda: estimator().sweep(*data, param="lambda", values=[0.1, 10], folds=2),
        ),
        ("reproduce", f"reproduce label-weighting {inputs} --method mnet --folds 2 --out r", None),
        (
            "temporal",
            "temporal --network networks --annotations earlier.tsv --later-annotations bp.tsv.gz --out t",
            None,
        ),
        ("score", "score --predictions guesses.tsv --truth bp.tsv.gz --ontology flat.obo --out c", None),
        ("jobs plan", f"jobs plan {inputs} --method mnet --folds 2 --out plan", None),
        ("jobs run", "jobs run plan 1 --out 1.piece", None),
        ("", "jobs run plan 2 --out 2.piece", None),
        ("jobs merge", "jobs merge plan 1.piece 2.piece --out j", None),
        ("discover open", f"discover open C50 {literature}", lambda: discovery().fit(records).predict("C50", top=10)),
        (
            "discover closed",
            f"discover closed C50 C61 {literature}",
            lambda: discovery(task="closed").fit(records).predict("C50", "C61", top=10),
        ),
        (
            "discover benchmark",
            f"discover benchmark {literature} --max-queries 200",
            lambda: discovery(["default", "baselines"]).evaluate(records, max_queries=200),
        ),
        (
            "discover embed",
            f"discover embed {literature} --samples 10000000 --out v.txt",
            lambda: discovery(samples=10_000_000).embed(records),
        ),
        ("demo", "demo", None),
        ("completions", "completions bash", None),
        ("man", "man", None),
    ]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def measure(binary: Path, folder: Path, line: str, call: PythonCall, runs: int) -> list[str]:
    def command() -> None:
        subprocess.run([binary, "--quiet", *line.split()], cwd=folder, check=True, stdout=subprocess.DEVNULL)

    own, in_python = [], []
    for _ in range(runs if call else 1):
        # A sweep or a reproduction would otherwise resume.
        for piece in folder.glob("*/pieces/*"):
            piece.unlink()
        own.append(seconds(command))
        in_python += [seconds(call)] if call else []
    median = statistics.median
    return [
        f"{median(own):.3f}",
        f"{median(in_python):.3f} ({median(in_python) / median(own) - 1:+.0%})" if in_python else "",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--out", type=Path, required=True, help="a folder for the data and the results")
    parser.add_argument("--mnet", type=Path, default=SCRIPTS.parent / "target/release/mnet")
    parser.add_argument("--seed", type=int, default=7)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", mnet.MnetWarning)
    rows: dict[str, list[str]] = {}
    for size, (shape, literature, runs) in SIZES.items():
        folder = arguments.out / size
        if not folder.exists():
            prepare(folder, shape, literature, arguments.seed)
        for name, line, call in jobs(folder):
            rows.setdefault(name, []).extend(measure(arguments.mnet.resolve(), folder, line, call, runs))
            print(size, name, *rows[name][-2:], file=sys.stderr)
    print("| Command | Small | In Python | Large | In Python |\n|---|--:|--:|--:|--:|")
    print(*(f"| `{name}` | {' | '.join(cells)} |" for name, cells in rows.items() if name), sep="\n")


if __name__ == "__main__":
    main()
