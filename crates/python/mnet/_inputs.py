"""Arguments as paths and columns for the engine.

NumPy and pandas are imported only for data in memory, so that the `mnet` command starts without them.
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping

from mnet._data import Columns, Data, Input, Kind, Names, Paths, text


def source(data: Data, kind: Kind = "table") -> Input:
    if isinstance(data, str | bytes | os.PathLike):
        return os.fsdecode(data)
    from mnet import _tables

    return _tables.columns_of(data, kind)


def optional(data: Data, kind: Kind = "table") -> Input | None:
    return None if data is None else source(data, kind)


def sequences(data: Data) -> Input:
    """The path of a FASTA file, or a mapping or series from names to sequences."""
    if isinstance(data, str | bytes | os.PathLike):
        return os.fsdecode(data)
    if not hasattr(data, "items") or getattr(data, "ndim", 1) > 1:
        raise TypeError("sequences must be the path of a FASTA file, or a mapping from names to sequences")
    import numpy as np

    headers, residues = [], []
    for name, sequence in data.items():
        # A Biopython record has its sequence in `seq`.
        sequence = getattr(sequence, "seq", sequence)
        if sequence is None or isinstance(sequence, float):
            raise ValueError(f"{name!r} has no sequence")
        headers.append(text(name))
        residues.append(text(sequence))
    codes = np.arange(len(headers), dtype=np.int32)
    return Columns([(headers, codes), (residues, codes)], is_entries=True)


def paths(given: Paths | None) -> list[str] | None:
    if isinstance(given, str | os.PathLike):
        return [os.fspath(given)]
    return None if given is None else [os.fspath(path) for path in given]


def listed(data: Data) -> list[Data]:
    """Several inputs, or one on its own."""
    return list(data) if isinstance(data, list | tuple | Iterator) else [data]


def networks(data: Data) -> list[tuple[str | None, Input]]:
    # SciPy's DOK matrices are dictionaries too.
    if isinstance(data, Mapping) and not hasattr(data, "tocsr"):
        return [(text(name), source(network, "network")) for name, network in data.items()]
    return [(None, source(network, "network")) for network in listed(data)]


def names(given: Names) -> list[str] | str:
    """A list of names, or the path of a file of them. Only a path object is a file, since a string is a name."""
    if isinstance(given, os.PathLike):
        return os.fsdecode(given)
    if getattr(given, "ndim", 1) > 1:
        raise TypeError("names must be one list or column, not a table")
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        return [text(given)]
    return [text(name) for name in given]
