"""Converts the networks in a MATLAB .mat file to edge lists that mnet reads.

    pip install numpy scipy
    python scripts/convert_mat.py yeast.mat --out yeast/ [--names VARIABLE] [--labels VARIABLE [--terms VARIABLE]]

Every square matrix is a network: sparse or dense, alone or inside cell arrays and structs. Each becomes
OUT/networks/NAME.tsv, with every pair once at its larger weight, and no self-loops or weights below zero.
Without --names, proteins are called by their row, from 1.
"""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse as sp


def matrices(name: str, value: Any) -> Iterator[tuple[str, sp.csr_matrix]]:
    """The numeric matrices in a variable, with cells numbered as MATLAB numbers them."""
    if sp.issparse(value) or (value.dtype.kind in "biuf" and value.ndim == 2):
        yield name, sp.csr_matrix(value, dtype=float)
    elif value.dtype.names or value.dtype == object:
        for number, cell in enumerate(value.ravel(order="F"), 1):
            place = name if value.size == 1 else f"{name}_{number:0{len(str(value.size))}}"
            for field in value.dtype.names or [None]:
                yield from matrices(f"{place}_{field}", cell[field]) if field else matrices(place, cell)


def variable(variables: dict[str, Any], name: str) -> Any:
    if name not in variables:
        raise ValueError(f"there is no variable {name}; the file has {', '.join(variables)}")
    return variables[name]


def names(variables: dict[str, Any], name: str | None, count: int, prefix: str = "") -> list[str]:
    """A cell array of text, a char matrix or a vector of numbers, as `count` distinct names."""
    if name is None:
        return [f"{prefix}{number}" for number in range(1, count + 1)]
    cells = [np.ravel(cell) for cell in np.ravel(variable(variables, name))]
    found = [str(cell[0]).strip().removesuffix(".0") if cell.size else "" for cell in cells]
    if len(found) != count or len(set(found) - {""}) != count or any(re.search(r"[\t\r\n]", text) for text in found):
        raise ValueError(f"{name} must hold {count} distinct names on one line each; it has {len(set(found) - {''})}")
    return found


def edges(name: str, matrix: sp.csr_matrix, proteins: list[str]) -> list[str]:
    if not np.isfinite(matrix.data).all():
        raise ValueError(f"{name} holds NaN or infinity")
    upper = sp.triu(matrix.maximum(matrix.T), k=1).tocsr().tocoo()
    triples = zip(upper.row.tolist(), upper.col.tolist(), upper.data.tolist(), strict=True)
    return [f"{proteins[a]}\t{proteins[b]}\t{weight!r}" for a, b, weight in triples if weight > 0]


def labels(variables: dict[str, Any], name: str, terms_name: str | None, proteins: list[str]) -> list[str]:
    """The positive entries of a proteins-by-terms matrix, or of its transpose."""
    found = [matrix for _, matrix in matrices(name, variable(variables, name)) if len(proteins) in matrix.shape]
    if len(found) != 1:
        raise ValueError(f"{name} is not one matrix with a row for each of the {len(proteins)} proteins")
    matrix = found[0] if found[0].shape[0] == len(proteins) else found[0].T
    terms = names(variables, terms_name, matrix.shape[1], "T")
    return [f"{proteins[protein]}\t{terms[term]}" for protein, term in zip(*(matrix > 0).nonzero(), strict=True)]


def write(path: Path, lines: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    draft.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    draft.replace(path)


def convert(args: argparse.Namespace) -> dict[str, list[str]]:
    """The lines of each file to write."""
    try:
        variables = {name: value for name, value in scipy.io.loadmat(args.file).items() if not name.startswith("__")}
    except NotImplementedError:
        raise ValueError("this is a v7.3 file; in MATLAB, load it and save it again with -v7") from None
    chosen = args.variables or [name for name in variables if name != args.labels]
    found = (pair for name in chosen for pair in matrices(name, variable(variables, name)))
    networks = {name: matrix for name, matrix in found if matrix.shape[0] == matrix.shape[1] > 1}
    sizes = sorted({matrix.shape[0] for matrix in networks.values()})
    if len(sizes) != 1:
        raise ValueError(f"the square matrices must have one size, not {sizes}; pick them with --variables")
    proteins = names(variables, args.names, sizes[0])
    files = {}
    for name, matrix in networks.items():
        if lines := edges(name, matrix, proteins):
            files[f"networks/{re.sub(r'[^A-Za-z0-9_]', '_', name)}.tsv"] = lines
        else:
            print(f"{name} has no edges and is left out", file=sys.stderr)
    if args.labels:
        files["labels.tsv"] = labels(variables, args.labels, args.terms, proteins)
    return files


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--variables", nargs="+", help="the variables that hold networks (default: all)")
    parser.add_argument("--names", help="the variable that names the proteins")
    parser.add_argument("--labels", help="a proteins-by-terms matrix, written to OUT/labels.tsv")
    parser.add_argument("--terms", help="the variable that names the terms")
    args = parser.parse_args(arguments)
    try:
        for name, lines in convert(args).items():
            write(args.out / name, lines)
            print(f"{args.out / name}: {len(lines)} rows", file=sys.stderr)
    except (OSError, ValueError, scipy.io.matlab.MatReadError) as error:
        raise SystemExit(f"{args.file}: {error}") from None


if __name__ == "__main__":
    main(sys.argv[1:])
