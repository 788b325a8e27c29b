"""The estimator of literature-based discovery."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from mnet import _inputs, _native
from mnet._data import Data, Input, Path, text
from mnet._estimator import Estimator, NotFittedError, warn

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Self


@dataclass(frozen=True)
class Records:
    """The data and the settings of one call, as `src/discovery.rs` takes them."""

    input: list[Input]
    years: Input | None
    names: Input | None
    task: str
    cutoff: int | None
    seed: int
    dimensions: int
    samples: int | None
    examples: int
    epochs: int | None


@dataclass(frozen=True)
class Filter:
    """What to leave out of the answers, as `src/discovery.rs` takes it."""

    check_tags: bool
    stop_list: list[str]
    stop_file: Path | None
    types: list[str]


class Discovery(Estimator):
    """Finds links that the literature implies but has not yet stated. Once fitted, it pickles with its records.

    Args:
        method: Such as `default`, `forecast`, `jaccard/min/sum` or `od-2/hadamard`. `evaluate` and `rank_cases`
            also take several, and the groups `baselines`, `neural` and `all`.
        task: `open` ranks what may be linked to A, and `closed` what connects A to C.
        cutoff: The last year to use (all; for `evaluate`, the last that leaves a fifth of the records).
        seed: Seeds all that is drawn at random.
        dimensions: Of each of LINE's two orders.
        samples: Edges that LINE draws for each order (200 a link, from 5 million to a billion).
        examples: What a neural ranker learns from.
        epochs: The most for a neural ranker (150, and 20 for `od-2`).
        threads: How many to use (all cores). Results do not depend on it.
    """

    def __init__(
        self,
        method: str | Sequence[str] = "default",
        *,
        task: Literal["open", "closed"] = "open",
        cutoff: int | None = None,
        seed: int = 0,
        dimensions: int = _native.DIMENSIONS,
        samples: int | None = None,
        examples: int = _native.EXAMPLES,
        epochs: int | None = None,
        threads: int | None = None,
    ) -> None:
        self.method = method
        self.task = task
        self.cutoff = cutoff
        self.seed = seed
        self.dimensions = dimensions
        self.samples = samples
        self.examples = examples
        self.epochs = epochs
        self.threads = threads

    def fit(self, records: Data, *, names: Data = None, years: Data = None, ranker: Path | None = None) -> Self:
        """Builds the graph up to the cut-off, and trains the method on it.

        Args:
            records: A path, or a frame of documents, years and concepts; or a list of them.
            names: A table of concepts and their names, and perhaps a column `type`.
            years: A table of documents and their years, for PubTator files.
            ranker: A file from `save` or `--save-ranker`, which takes the place of the method and its training.
        """
        if len(methods := self._methods()) != 1:
            raise ValueError("fit takes one method; evaluate takes several")
        work = self._records(records, names, years)
        self._discoverer = _native.Discoverer.fit(work, methods[0], ranker, self.threads)
        self.method_, self.cutoff_, self.summary_, warnings = self._discoverer.describe()
        warn(warnings)
        return self

    def predict(
        self,
        a: str | int,
        c: str | int | None = None,
        *,
        top: int | None = None,
        types: str | Iterable[str] = (),
        stop_list: Path | Iterable[str | int] = (),
        check_tags: bool = False,
    ) -> pd.DataFrame:
        """The `top` candidates (all), best first, with their linking concepts and documents separated by `|`.

        Args:
            a: A concept's identifier or name.
            c: Another, for closed discovery.
            types: Answer only with concepts of these types, such as `Chemical` or `Gene` (any).
            stop_list: Concepts to leave out of the answers and their paths, or the path of a list of them.
            check_tags: Keep MeSH's check tags, such as Humans, Male and Rats.
        """
        kinds = types.split(",") if isinstance(types, str) else list(types)
        if isinstance(stop_list, str | os.PathLike):
            left_out = Filter(check_tags, [], stop_list, kinds)
        else:
            cells = stop_list.to_numpy().ravel() if hasattr(stop_list, "to_numpy") else stop_list
            left_out = Filter(check_tags, [text(cell) for cell in cells], None, kinds)
        answers, warnings = self._fitted().answer(text(a), None if c is None else text(c), top, left_out, self.threads)
        warn(warnings)
        return answers

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes the ranker, without the records. It replaces only a ranker, or with `force` any but an input."""
        self._fitted().save(path, force)

    def evaluate(
        self,
        records: Data,
        *,
        queries: Data = None,
        max_queries: int | None = None,
        negatives: Literal["all", "matched"] = "all",
        runs: int = _native.RUNS,
        names: Data = None,
        years: Data = None,
    ) -> pd.DataFrame:
        """Judges the methods and `popularity` on the links after the cut-off: `method`, `metric`, `value`.

        Args:
            queries: A path, or a list of concepts, or for closed discovery also of pairs (all).
            max_queries: Ask only so many questions, drawn at random (all).
            negatives: Rank each right answer among all wrong candidates, as the paper does, or among those of like
                popularity. The frame's `attrs["notes"]` then give the level of chance.
            runs: Seeds to train each neural ranker with. Its results are their mean.
        """
        work = self._records(records, names, years)
        metrics, notes, warnings = _native.benchmark(
            work, self._methods(), runs, rows(queries), max_queries, negatives, self.threads
        )
        metrics.attrs["notes"] = notes
        warn(warnings)
        return metrics

    def rank_cases(
        self, records: Data, cases: Data, *, runs: int = _native.RUNS, names: Data = None, years: Data = None
    ) -> pd.DataFrame:
        """Each method's rank for each known discovery in `cases`, a table of `a`, `b`, `c` and `cutoff`."""
        work = self._records(records, names, years)
        ranks, notes = _native.rank_cases(work, self._methods(), runs, _inputs.source(cases), self.threads)
        warn(notes)
        return ranks

    def embed(self, records: Data, *, years: Data = None) -> pd.DataFrame:
        """A row for each concept, with its LINE vector. `records` may also be an edge list, with or without weights."""
        import pandas as pd

        concepts, vectors = _native.embed(self._records(records, None, years), self.threads)
        return pd.DataFrame(vectors, index=pd.Index(concepts, name="concept"))

    def _methods(self) -> list[str]:
        return self.method.split(",") if isinstance(self.method, str) else list(self.method)

    def _records(self, records: Data, names: Data, years: Data) -> Records:
        tables = [_inputs.source(table, "records") for table in _inputs.listed(records)]
        settings = {name: value for name, value in self.get_params().items() if name not in ("method", "threads")}
        return Records(tables, _inputs.optional(years), _inputs.optional(names), **settings)

    def _fitted(self) -> _native.Discoverer:
        if not hasattr(self, "_discoverer"):
            raise NotFittedError("this Discovery is not fitted; call fit first")
        return self._discoverer


def rows(queries: Data) -> Input | None:
    if queries is None or isinstance(queries, str | os.PathLike):
        return _inputs.optional(queries)
    import pandas as pd

    cells = queries.to_numpy() if isinstance(queries, pd.DataFrame) else list(queries)
    return _inputs.source(pd.DataFrame(cells, dtype=object))
