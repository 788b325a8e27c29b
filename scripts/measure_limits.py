"""Gives mnet input past each limit in docs/inputs.md under a 1 GB cap on its address space, and prints the table.

    python scripts/measure_limits.py --mnet target/release/mnet

Most inputs are endless and come through a pipe, so only a refusal ends them. Needs Linux.
"""

import argparse
import contextlib
import itertools
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

CAP = 1_000_000_000
PIPE = "/dev/stdin"
NETWORK = f"inspect --network {PIPE}"
LONG = "x" * 990
SMALL = "inspect --network small.tsv"


@dataclass
class Case:
    name: str
    command: str
    refusal: str  # What the message must say.
    piped: Iterable[str] = ()
    files: dict[str, Iterable[str]] = field(default_factory=dict)


def rows(row: Callable[[int], str], count: int | None = None, header: str = "") -> Iterator[str]:
    yield header
    yield from map(row, itertools.count() if count is None else range(count))


def disjoint_pairs(prefix: str, count: int | None = None) -> Iterator[str]:
    return rows(lambda n: f"{prefix}a{n}\t{prefix}b{n}\n", count)


def record(number: int, size: int) -> str:
    """A document whose concepts no other has."""
    return f"{number + 1}\t2001\t" + "|".join(f"C{number * size + n}" for n in range(size)) + "\n"


def many_labels() -> dict[str, Iterable[str]]:
    return {
        "ring.tsv": rows(lambda n: f"P{n}\tP{(n + 1) % 200_000}\n", 200_000),
        "cords.tsv": rows(lambda n: f"P{n}\tP{n + 7}\n", 1_000),
        "labels.tsv": rows(lambda n: f"P{n}\tT{n % 25_000}\n", 200_000),
    }


def cases() -> list[Case]:
    labelled = "--network ring.tsv cords.tsv --annotations labels.tsv --min-members 2 --out out"
    evaluate = "evaluate --network small.tsv --annotations small.tsv --method mnet --out out"
    mitab = 'uniprotkb:P1\tuniprotkb:P2\t-\t-\t-\t-\tpsi-mi:"MI:{0}"(m{0})\t-\t-\t-\t-\t-\t-\t-\t-\n'
    aliases = f"{SMALL} --aliases {PIPE}"
    discover = f"discover open C0 --input {PIPE} --method jaccard"
    neural = f"discover open C0 --input {PIPE} --method od-1"
    return [
        Case("A line", NETWORK, "line is longer", rows(lambda _: "x" * 4096)),
        Case("A name", NETWORK, "bytes for a name", rows(lambda n: f"A\t{'x' * 1001}{n}\n")),
        Case("Proteins in one network", NETWORK, "1000000 proteins", disjoint_pairs("")),
        Case("The same, with names of 990 bytes", NETWORK, "bytes of names", disjoint_pairs("x" * 990)),
        Case(
            "Proteins over two networks",
            "inspect --network networks",
            "limit of 1000000",
            files={f"networks/{name}.tsv": disjoint_pairs(name, 450_000) for name in "xy"},
        ),
        Case(
            "Names over 12 networks",
            "inspect --network networks",
            "distinct names",
            files={f"networks/{name}.tsv": disjoint_pairs(name, 450_000) for name in "abcdefghijkl"},
        ),
        Case("Annotated genes", f"{SMALL} --annotations {PIPE}", "1000000 proteins", rows(lambda n: f"P{n}\tT1\n")),
        Case("Annotated terms", f"{SMALL} --annotations {PIPE}", "1000000 terms", rows(lambda n: f"P1\tT{n}\n")),
        Case(
            "An ontology's terms",
            f"{SMALL} --ontology {PIPE}",
            "1000000 terms",
            rows(lambda n: f"[Term]\nid: X:{n + 1}\nname: term {n}\nis_a: X:{n // 2}\n\n"),
        ),
        Case(
            "Network files",
            "inspect --network networks",
            "2000 networks",
            files={f"networks/{n}.tsv": ["A\tB\n"] for n in range(2001)},
        ),
        Case("Networks in one file", f"{NETWORK} --input-format stdin=mitab", "2000 networks", rows(mitab.format)),
        Case(
            "Genes in a matrix of 100 samples",
            NETWORK,
            "200000 genes",
            rows(lambda n: f"G{n}" + "\t0.5\t1.5" * 50 + "\n"),
        ),
        Case(
            "Genes in a feature table",
            NETWORK,
            "200000 genes",
            rows(lambda n: f"G{n // 5}\tPF{n % 9000:05}\n", header="gene\tdomain\n"),
        ),
        Case("Features", NETWORK, "1000000 terms", rows(lambda n: f"G{n % 50}\tPF{n:07}\n", header="gene\tdomain\n")),
        Case("Identifiers", aliases, "10000000 names", rows(lambda n: f"ENSG{n:011}\tSYM{n}\n", header="id\tsymbol\n")),
        Case(
            "The same, with names of 990 bytes",
            aliases,
            "bytes of names",
            rows(lambda n: f"G{n}\t{'x' * 990}{n}\n", header="id\tsymbol\n"),
        ),
        Case("A config", f"inspect {PIPE}", "limit of 16777216", rows(lambda _: "# a comment\n" * 100)),
        Case("Folds", f"{evaluate} --folds 100001", "to 100000"),
        Case("Repeats", f"{evaluate} --repeats 1001", "to 1000"),
        Case(
            "Scores in a fold",
            f"evaluate {labelled} --method mnet --folds 2",
            "scores in one fold",
            files=many_labels(),
        ),
        Case("Label values, with `--exact`", f"train {labelled} --exact", "label columns", files=many_labels()),
        Case("Concepts", discover, "4000000 concepts", rows(lambda n: f"{n}\t2001\tA{n}|B{n}\n")),
        Case("The same, with names of 990 bytes", discover, "bytes of names", rows(lambda n: f"1\t2001\t{LONG}{n}\n")),
        Case(
            "Documents with names of 990 bytes", discover, "bytes of names", rows(lambda n: f"{LONG}{n}\t2001\tA|B\n")
        ),
        Case("Concepts in one unit", discover, "5000 concepts", [record(0, 5001)]),
        Case("The same, one a row", discover, "5000 concepts", rows(lambda n: f"1\t2001\tC{n}\n", 100_000)),
        Case("Links", discover, "1000000000 links", rows(lambda n: record(n, 5000), 81)),
        Case("LINE's dimensions", f"{neural} --dimensions 1025", "1024", [record(0, 9)]),
        Case("A neural ranker's examples", f"{neural} --examples 20000001", "20000000", [record(0, 9)]),
        Case("A model file", f"predict {PIPE}", "larger than the limit", rows(lambda _: "x", header="MNETMODL")),
    ]


def measure(mnet: Path, case: Case, folder: Path) -> tuple[str, float, float]:
    """The messages of a refusal, its seconds, and its peak memory in MB."""
    for name, lines in {"small.tsv": ["P1\tP2\n"], **case.files}.items():
        (folder / name).parent.mkdir(exist_ok=True)
        with (folder / name).open("w") as file:
            file.writelines(lines)
    started = time.perf_counter()
    with subprocess.Popen(
        [mnet, *case.command.split(), "--quiet", "--threads", "2"],
        cwd=folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
    ) as child:
        assert child.stdin and child.stderr
        with contextlib.suppress(BrokenPipeError), child.stdin:
            child.stdin.writelines(case.piped)
        messages = child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
    refused = os.waitstatus_to_exitcode(status) in (1, 2)
    return messages if refused else f"status {status}", time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mnet", type=Path, default=Path("target/release/mnet"))
    mnet, failures = parser.parse_args().mnet.resolve(), []
    print("| Past the limit | Seconds | MB |\n|---|--:|--:|")
    for case in cases():
        with tempfile.TemporaryDirectory() as folder:
            messages, seconds, megabytes = measure(mnet, case, Path(folder))
        print(f"| {case.name} | {seconds:.1f} | {megabytes:.0f} |", flush=True)
        if case.refusal not in messages:
            failures.append(f"{case.name}: not refused as expected: {messages}")
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
