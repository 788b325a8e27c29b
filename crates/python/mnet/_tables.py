"""Frames, graphs, matrices and mappings as columns. Cleaning them is left to the engine, as for files."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_float_dtype, is_integer_dtype, is_numeric_dtype

from mnet._data import Coded, Columns, Data, Expression, Kind, Matrix, Profiles, text

EXPECTED: dict[Kind, str] = {
    "network": "a network must be a path, a DataFrame, a NetworkX graph, a matrix, an Expression or an AnnData",
    "annotations": "annotations must be a path, a DataFrame, a mapping from proteins to terms, or a matrix",
    "records": "records must be a path, or a DataFrame of documents, years and concepts",
    "table": "a table must be a path, a DataFrame or a mapping",
}
# A frame of numbers with no more columns than this may be a list of edges or pairs.
WIDEST_LIST = 3
COLLECTIONS = (list, tuple, set, frozenset, np.ndarray)


def columns_of(data: Data, kind: Kind) -> Columns | Profiles:
    if isinstance(data, pd.DataFrame):
        is_matrix = {"network": is_adjacency, "annotations": is_indicator}.get(kind)
        # The engine judges a frame as it does a file, unless it has no titles or would have to be made dense.
        if is_matrix and (is_sparse_frame(data) or is_integer_dtype(data.columns)) and is_matrix(data):
            data = Matrix(frame_values(data), data.index, data.columns)
        elif kind == "network" and is_sparse_frame(data) and has_labelled_rows(data):
            data = Expression(frame_values(data), data.index)
        else:
            return from_frame(data.apply(joined) if kind == "records" else data)
    elif isinstance(data, np.ndarray) or is_sparse(data):
        data = Matrix(data)
    elif is_anndata(data):
        data = from_anndata(data)

    if isinstance(data, Expression) and kind == "network":
        return from_expression(data)
    if isinstance(data, Matrix):
        if kind in ("network", "annotations"):
            return from_adjacency(data) if kind == "network" else from_indicator(data)
    elif kind == "network":
        if is_graph(data):
            return from_graph(data)
    elif kind != "records" and isinstance(data, Mapping | pd.Series):
        return from_mapping(data)
    raise TypeError(f"{EXPECTED[kind]}, not {type(data).__name__}")


# Whoever holds a graph or a sparse matrix has imported its library.
def is_graph(data: Data) -> bool:
    return "networkx" in sys.modules and isinstance(data, sys.modules["networkx"].Graph)


def is_sparse(data: Data) -> bool:
    return "scipy.sparse" in sys.modules and bool(sys.modules["scipy.sparse"].issparse(data))


def is_anndata(data: Data) -> bool:
    return "anndata" in sys.modules and isinstance(data, sys.modules["anndata"].AnnData)


def is_sparse_frame(frame: pd.DataFrame) -> bool:
    return not frame.empty and all(isinstance(it, pd.SparseDtype) and it.fill_value == 0 for it in frame.dtypes)


def coded(cells: Iterable[Any]) -> Coded:
    cells = cells if isinstance(cells, pd.Series | pd.Index) else series(cells)
    if cells.dtype == object or getattr(cells.dtype, "storage", None) == "python":
        # Equal names are mostly one object, and addresses are much quicker to tell apart than texts.
        objects = np.asarray(cells.array, dtype=object)
        places, addresses = pd.factorize(np.frombuffer(objects.tobytes(), np.intp))
        if 4 * len(addresses) < len(objects):
            examples = np.empty(len(addresses), np.intp)
            examples[places] = np.arange(len(objects))
            texts, codes = coded(objects[examples])
            return texts, codes[places]
    numbers, distinct = pd.factorize(cells)
    return [text(cell) for cell in distinct.tolist()], numbers.astype(np.int32)


def series(cells: Iterable[Any]) -> pd.Series[Any]:
    """Keeps each cell as it is, where pandas would turn 7 into 7.0 beside a missing value."""
    return pd.Series(list(cells), dtype=object)


def column(cells: pd.Series[Any]) -> Coded | NDArray[np.float64]:
    # Larger whole numbers would lose digits.
    is_exact = is_integer_dtype(cells.dtype) and not (cells.abs() > 2**53).any()
    return cells.to_numpy(np.float64, na_value=np.nan) if is_exact or is_float_dtype(cells.dtype) else coded(cells)


def joined(cells: pd.Series[Any]) -> pd.Series[Any]:
    """Lists of concepts, as files write them."""
    if cells.dtype != object:
        return cells
    return cells.map(lambda cell: "|".join(map(text, cell)) if isinstance(cell, COLLECTIONS) else cell)


def has_labelled_rows(frame: pd.DataFrame) -> bool:
    """Whether the index holds data, and not just the row numbers that filtering leaves."""
    is_numbering = all(is_integer_dtype(frame.index.get_level_values(at)) for at in range(frame.index.nlevels))
    return not is_numbering or any(name is not None for name in frame.index.names)


def from_frame(frame: pd.DataFrame) -> Columns:
    levels = range(frame.index.nlevels if has_labelled_rows(frame) else 0)
    cells: list[Coded | NDArray[np.float64]] = [coded(frame.index.get_level_values(level)) for level in levels]
    cells += [column(values) for _, values in frame.items()]
    titles = ["" if frame.index.names[level] is None else text(frame.index.names[level]) for level in levels]
    titles += [text(title) for title in frame.columns]
    # Among numbers alone, the index may be the genes. It comes last, so that the columns keep their numbers.
    if not levels and frame.shape[1] >= WIDEST_LIST and holds_numbers(frame) and frame.index.nlevels == 1:
        if not isinstance(frame.index, pd.RangeIndex) and not is_integer_dtype(frame.columns):
            cells, titles = [*cells, column(frame.index.to_series())], [*titles, ""]
    return Columns(cells, None if is_integer_dtype(frame.columns) else titles)


def from_mapping(mapping: Mapping[Any, Any] | pd.Series[Any]) -> Columns:
    """A row for each key and each of its values, of which there may be one or a collection."""
    keys, values = [], []
    for key, value in mapping.items():
        own = list(value) if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]
        keys += [key] * len(own)
        values += own
    return Columns([coded(keys), coded(values)], is_entries=True)


def from_graph(graph: Any) -> Columns:
    places = {node: place for place, node in enumerate(graph)}
    # Not a list of the edges: a million live tuples would keep the garbage collector busy.
    firsts, seconds, weights = [], [], []
    for first, second, weight in graph.edges(data="weight", default=1.0):
        firsts.append(places[first])
        seconds.append(places[second])
        weights.append(weight)
    nodes, codes = coded(places)
    ends = [(nodes, codes[np.array(end, dtype=np.intp)]) for end in (firsts, seconds)]
    return Columns([*ends, column(pd.Series(weights))], is_entries=True, nodes=nodes)


def holds_numbers(frame: pd.DataFrame) -> bool:
    return not frame.empty and all(map(is_numeric_dtype, frame.dtypes))


def is_adjacency(frame: pd.DataFrame) -> bool:
    """Whether the columns are proteins too, where those of an expression matrix are samples."""
    if not holds_numbers(frame):
        return False
    if is_integer_dtype(frame.columns):
        return frame.shape[1] > WIDEST_LIST and set(frame.columns) == set(frame.index)
    rows = set(map(text, frame.index))
    return 2 * sum(text(title) in rows for title in frame.columns) >= frame.shape[1]


def is_indicator(frame: pd.DataFrame) -> bool:
    """Whether the columns are terms."""
    return holds_numbers(frame) and (
        (has_labelled_rows(frame) and frame.shape[1] >= WIDEST_LIST)
        or bool((frame.isna() | frame.astype(float).isin([-1, 0, 1])).all(axis=None))
    )


def frame_values(frame: Any) -> Any:
    return frame.sparse.to_coo() if is_sparse_frame(frame) else frame.to_numpy(np.float64, na_value=np.nan)


def checked(values: Any) -> Any:
    values = values if is_sparse(values) else np.asarray(values)
    if values.ndim != 2 or values.dtype.kind not in "biuf":
        raise TypeError(f"a matrix must hold real numbers in 2 dimensions, not {values.dtype} in {values.ndim}")
    if is_sparse(values) and not (values.format == "csr" and values.has_canonical_format):
        # To SciPy a repeated entry is a sum. The copy leaves the caller's matrix as it is.
        values = values.tocsr(copy=True)
        values.sum_duplicates()
    return values


def entries(values: Any) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.float64]]:
    """The row, column and value of each entry but the zeros."""
    if is_sparse(values):
        stored, kept = values.tocoo(copy=False), slice(None) if values.data.all() else values.data != 0
        return stored.row[kept], stored.col[kept], stored.data[kept].astype(np.float64, copy=False)
    rows, columns = np.nonzero(values)
    return rows, columns, values[rows, columns].astype(np.float64)


def axis(names: Iterable[Any] | None, length: int, what: str) -> Coded:
    texts, codes = coded(range(length) if names is None else names)
    if len(codes) != length:
        raise ValueError(f"a matrix has {length} {what}, but {len(codes)} names for them")
    return texts, codes


def is_symmetric(values: Any) -> bool:
    if not is_sparse(values):
        return np.array_equal(values, values.T)
    # Sums in both directions rule out most other matrices without transposing them.
    if not np.allclose(values.sum(axis=0).ravel(), values.sum(axis=1).ravel(), rtol=1e-2):
        return False
    mirrored = values.T.tocsr()
    return all(np.array_equal(getattr(values, part), getattr(mirrored, part)) for part in ("indptr", "indices", "data"))


def from_adjacency(matrix: Matrix) -> Columns:
    values = checked(matrix.values)
    height, width = values.shape
    if matrix.columns is None and height != width:
        raise ValueError(
            f"a network's matrix must be square, not {height} by {width}; "
            "give a list of edges as a DataFrame, or genes by samples as an Expression"
        )
    firsts, first_codes = axis(matrix.rows, height, "rows")
    seconds, second_codes = (firsts, first_codes) if matrix.columns is None else axis(matrix.columns, width, "columns")
    rows, columns, weights = entries(values)
    # Its other half would be read, and reported as repeats, for nothing.
    if firsts == seconds and np.array_equal(first_codes, second_codes) and is_symmetric(values):
        upper = np.flatnonzero(rows <= columns)
        rows, columns, weights = rows.take(upper), columns.take(upper), weights.take(upper)
    ends = [(firsts, first_codes.take(rows)), (seconds, second_codes.take(columns))]
    return Columns([*ends, weights], is_entries=True, nodes=firsts if firsts == seconds else firsts + seconds)


def from_anndata(data: Any) -> Expression:
    if data.X is None:
        raise ValueError("the AnnData has no X; give a layer as Expression(data.layers[name].T, data.var_names)")
    return Expression((data.to_memory() if data.isbacked else data).X.T, data.var_names)


def from_expression(matrix: Expression) -> Profiles:
    values = checked(matrix.values)
    texts, codes = axis(matrix.genes, values.shape[0], "rows")
    genes = [texts[code] if code >= 0 else "" for code in codes.tolist()]
    if not is_sparse(values):
        return Profiles(genes, values.shape[1], np.ravel(values.astype(np.float32, order="C", copy=False)))
    places = values.indptr.astype(np.uintp), values.indices.astype(np.uint32)
    return Profiles(genes, values.shape[1], values.data.astype(np.float32, copy=False), places)


def from_indicator(matrix: Matrix) -> Columns:
    values = checked(matrix.values)
    proteins, protein_codes = axis(matrix.rows, values.shape[0], "rows")
    terms, term_codes = axis(matrix.columns, values.shape[1], "columns")
    rows, columns, marks = entries(values)
    if (unclear := marks[~np.isfinite(marks) | (marks != np.round(marks))]).size:
        raise ValueError(f"a matrix of annotations holds 1 for a label and 0 or -1 for none, not {unclear[0]}")
    pairs = [(proteins, protein_codes[rows[marks > 0]]), (terms, term_codes[columns[marks > 0]])]
    return Columns(pairs, is_entries=True)
