"""Writes generated records for `mnet discover`: a document, a year and concepts on each line.

python scripts/generate_literature.py --concepts 100000 --links 20000000 --per-record 2 > records.tsv

Concepts have a skewed popularity and belong to topics. Records are added until that many distinct pairs are linked.
"""

import argparse
import sys

import numpy as np

TOPIC_SIZE = 500
YEARS = 20


def records(concepts: int, count: int, width: int, random: np.random.Generator) -> np.ndarray:
    """Records by concepts; two thirds of a record's concepts are of one topic."""
    topics = max(1, concepts // TOPIC_SIZE)
    topic = random.integers(topics, size=(count, 1))
    own = topic + topics * (random.random((count, width)) ** 2 * (concepts // topics)).astype(np.int64)
    anywhere = (random.random((count, width)) ** 3 * concepts).astype(np.int64)
    return np.where(random.random((count, width)) < 2 / 3, own, anywhere)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--concepts", type=int, default=100_000)
    parser.add_argument("--links", type=int, default=20_000_000)
    parser.add_argument("--per-record", type=int, default=10)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    concepts, width, random = arguments.concepts, arguments.per_record, np.random.default_rng(arguments.seed)
    if width < 2 or arguments.links > concepts**2 // 20:
        parser.error("a record needs two concepts, and at most a tenth of all pairs can be linked")
    first, second = np.triu_indices(width, 1)
    linked, written = np.empty(0, np.int64), 0
    while len(linked) < arguments.links:
        batch = records(concepts, max(arguments.links - len(linked), 10_000) // len(first) + 1, width, random)
        batch.sort(axis=1)
        pairs = (batch[:, first] * concepts + batch[:, second])[batch[:, first] != batch[:, second]]
        linked = np.sort(np.concatenate([linked, pairs]), kind="stable")
        linked = linked[np.diff(linked, prepend=-1) > 0]
        line = "%d\t%d\t" + "|".join(["C%d"] * width) + "\n"
        years = 2000 + random.integers(YEARS, size=len(batch))
        rows = np.column_stack([written + 1 + np.arange(len(batch)), years, batch])
        for part in np.array_split(rows, len(rows) // 100_000 + 1):
            sys.stdout.write(line * len(part) % tuple(part.ravel().tolist()))
        written += len(batch)
    print(f"{written} records link {len(linked)} pairs", file=sys.stderr)


if __name__ == "__main__":
    main()
