from collections.abc import Sequence
from typing import Any, Literal, TypeAlias, TypedDict, final, type_check_only

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from typing_extensions import Self

from mnet._data import Input, Path
from mnet._discovery import Filter, Records
from mnet._job import Job

__all__ = [
    "DIMENSIONS",
    "EXAMPLES",
    "RUNS",
    "VERSION",
    "Dataset",
    "Discoverer",
    "Model",
    "benchmark",
    "embed",
    "evaluate",
    "load",
    "rank_cases",
    "run_command",
    "sweep",
    "train",
]

VERSION: str
DIMENSIONS: int
EXAMPLES: int
RUNS: int

# Names, or the path of a file that lists them.
_List: TypeAlias = list[str] | str

@type_check_only
class _Account(TypedDict):
    summary: str
    notes: list[str]

# Values, columns and the start of each row.
_Csr: TypeAlias = tuple[NDArray[np.float32], NDArray[np.uint32], NDArray[np.uintp]]

@final
class Dataset:
    def proteins(self) -> list[str]: ...
    def networks(self) -> list[tuple[str, _Csr]]: ...
    def labels(self) -> list[tuple[str, list[str], _Csr]]: ...

def load(job: Job, threads: int | None) -> tuple[Dataset, _Account]: ...

@type_check_only
class _Settings(TypedDict):
    aspect: str
    method: str
    labels: Literal["weighted", "unweighted"] | None
    parameters: dict[str, float]
    exact: bool
    seed: int

@type_check_only
class _Scores(TypedDict):
    values: NDArray[np.float32]
    proteins: list[str]
    terms: list[str]
    notes: list[str]

@type_check_only
class _Fold(TypedDict):
    method: str
    aspect: str
    repeat: int
    proteins: list[str]
    terms: list[str]
    scores: NDArray[np.float32]

@final
class Model:
    def __new__(cls, content: bytes) -> Self: ...
    @staticmethod
    def open(path: Path, threads: int | None) -> Model: ...
    def save(self, path: Path, force: bool) -> None: ...
    def notes(self) -> list[str]: ...
    def accuracy(self) -> list[str]: ...
    def refit_note(self) -> str | None: ...
    def gives_probabilities(self) -> bool: ...
    def provenance(self) -> str: ...
    def labels(self) -> pd.DataFrame: ...
    def settings(self) -> list[_Settings]: ...
    def proteins(self) -> pd.DataFrame: ...
    def terms(self) -> pd.DataFrame: ...
    def weights(self) -> pd.DataFrame: ...
    def with_sequences(self, sequences: Input, hits: list[str], threads: int | None) -> tuple[Model, list[str]]: ...
    def predict(self, listing: dict[str, Any], threads: int | None) -> tuple[pd.DataFrame, list[str], list[str]]: ...
    def export(
        self, listing: dict[str, Any], file: tuple[Path, str, str | None, bool], threads: int | None
    ) -> tuple[list[str], list[str]]: ...
    def scores(self, proteins: _List | None, aspect: str | None, threads: int | None) -> _Scores: ...
    def query(
        self, lists: tuple[_List, _List, _List | None], top: int, seed: int, threads: int | None
    ) -> dict[str, Any]: ...
    def transform(
        self, proteins: _List | None, dimensions: int, seed: int, threads: int | None
    ) -> tuple[NDArray[np.float32], list[str]]: ...
    def explain(self, protein: str, term: str, threads: int | None) -> dict[str, Any]: ...

@final
class Discoverer:
    def __new__(cls, corpus: bytes, ranker: bytes, cutoff: int) -> Self: ...
    @staticmethod
    def fit(records: Records, method: str, saved: Path | None, threads: int | None) -> Discoverer: ...
    def save(self, path: Path, force: bool) -> None: ...
    def describe(self) -> tuple[str, int, str, list[str]]: ...
    def answer(
        self, a: str, c: str | None, top: int | None, filter: Filter, threads: int | None
    ) -> tuple[pd.DataFrame, list[str]]: ...

def embed(records: Records, threads: int | None) -> tuple[list[str], NDArray[np.float32]]: ...
def benchmark(
    records: Records,
    methods: Sequence[str],
    runs: int,
    queries: Input | None,
    max_queries: int | None,
    negatives: str,
    threads: int | None,
) -> tuple[pd.DataFrame, list[str], list[str]]: ...
def rank_cases(
    records: Records, methods: Sequence[str], runs: int, cases: Input, threads: int | None
) -> tuple[pd.DataFrame, list[str]]: ...
def train(job: Job, threads: int | None) -> tuple[Model, _Account]: ...
def evaluate(
    job: Job, keep_scores: bool, threads: int | None
) -> tuple[tuple[list[pd.DataFrame], _Account], list[_Fold]]: ...
def sweep(
    job: Job, parameter: str, values: Sequence[float], threads: int | None
) -> tuple[list[pd.DataFrame], _Account]: ...
def run_command(arguments: Sequence[str]) -> int: ...
