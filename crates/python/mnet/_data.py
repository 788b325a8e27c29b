"""The forms that data takes on its way to the engine."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Iterable[Path]
Names: TypeAlias = "Path | int | Iterable[str | int]"
# A path, a frame, a graph or a matrix. Naming their types would make SciPy and NetworkX dependencies.
Data: TypeAlias = Any
Kind: TypeAlias = Literal["network", "annotations", "records", "table"]
# Texts with each row's place among them, or -1 for a missing cell.
Coded: TypeAlias = "tuple[list[str], NDArray[np.int32]]"


@dataclass(frozen=True, eq=False)
class Matrix:
    """A SciPy sparse matrix or a NumPy array, with names for its rows and columns.

    The rows are proteins. A network's columns are by default the same proteins; the annotations' are terms.
    Without names, rows and terms are numbered from 0.
    """

    values: Any
    rows: Iterable[Any] | None = None
    columns: Iterable[Any] | None = None


@dataclass(frozen=True, eq=False)
class Expression:
    """A SciPy sparse matrix or a NumPy array of genes by samples, to build a network from."""

    values: Any
    genes: Iterable[Any]


@dataclass(frozen=True, eq=False)
class Profiles:
    """An expression matrix, as `src/input.rs` takes it."""

    genes: list[str]
    samples: int
    values: NDArray[np.float32]
    sparse: tuple[NDArray[np.uintp], NDArray[np.uint32]] | None = None
    """Where each gene's values start, and each value's sample."""


@dataclass(frozen=True, eq=False)
class Columns:
    """A table in memory, as `src/input.rs` takes it."""

    columns: Sequence[Coded | NDArray[np.float64]]
    titles: list[str] | None = None
    is_entries: bool = False
    """Whether each column's meaning is given by its place, so that no format is to be recognised."""
    nodes: Sequence[str] = ()


Input: TypeAlias = str | Columns | Profiles


def text(name: object) -> str:
    return (name.decode() if isinstance(name, bytes) else str(name)).strip()
