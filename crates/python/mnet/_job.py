"""One call's data and settings, as `src/job.rs` takes them."""

from __future__ import annotations

import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from mnet import _inputs, _native
from mnet._data import Data, Input, Names, Path, Paths
from mnet._estimator import Default

# The section and key that each argument has in a config.
KEYS = {
    "method": ("model", "methods"),
    "lam": ("model", "lambda"),
    "labels": ("model", "labels"),
    "parameters": ("model", "set"),
    "exact": ("model", "exact"),
    "seed": ("model", "seed"),
    "aspects": ("inputs", "aspects"),
    "min_members": ("inputs", "min-members"),
    "max_members": ("inputs", "max-members"),
    "taxon": ("inputs", "taxon"),
    "exclude_evidence": ("inputs", "exclude-evidence"),
    "exclude_qualifiers": ("inputs", "exclude-qualifiers"),
    "evidence": ("inputs", "evidence"),
    "string_threshold": ("inputs", "string-threshold"),
    "string_channels": ("inputs", "string-channels"),
    "neighbours": ("inputs", "neighbours"),
    "formats": ("inputs", "formats"),
    "columns": ("inputs", "columns"),
    "no_taxon_constraints": ("inputs", "no-taxon-constraints"),
    "folds": ("folds", "count"),
    "repeats": ("folds", "repeats"),
    "top_k": ("folds", "top-k"),
}
# These take a string as their flags do, with commas between its items.
LISTS = {"method", "aspects", "exclude_evidence", "evidence", "exclude_qualifiers", "string_channels"}


class Loaded:
    """What `job` knows of a `Dataset`."""

    _loaded: _native.Dataset


@dataclass(frozen=True, eq=False)
class Job:
    config: Path | None
    settings: list[tuple[str, str, str]]
    dataset: _native.Dataset | None
    networks: list[tuple[str | None, Input]] | None
    annotations: Input | None
    ontology: Path | None
    aliases: list[Input] | None
    term_names: Input | None
    sequences: Input | None
    references: list[str] | None
    hits: list[str] | None
    folds: Input | None


def job(
    arguments: Mapping[str, Any],
    networks: Data,
    annotations: Data,
    ontology: Path | None,
    aliases: Data,
    term_names: Data,
    homology: tuple[Data, Paths | None, Paths | None],
    folds: Data = None,
) -> Job:
    """`arguments` are an estimator's parameters, and any other settings that `KEYS` names.

    `homology` has the sequences, the references and the hits.
    """
    sequences, references, hits = homology
    is_count = isinstance(folds, Integral)
    given = {**arguments, "folds": folds if is_count else None}
    given |= {switch: given.get(switch) or None for switch in ["exact", "no_taxon_constraints"]}
    given = {name: None if isinstance(value, Default) else value for name, value in given.items()}
    if given.get("max_members") == math.inf:
        given["max_members"] = "none"
    if (dataset := networks._loaded if isinstance(networks, Loaded) else None) is not None:
        data = {"annotations": annotations, "ontology": ontology, "aliases": aliases, "term_names": term_names}
        data |= {"sequences": sequences, "references": references, "hits": hits}
        options = {name: given.get(name) for name, (section, _) in KEYS.items() if section == "inputs"}
        if fixed := [name for name, value in (data | options).items() if value is not None]:
            raise ValueError(f"a Dataset is loaded already, so give `{fixed[0]}` to Dataset itself")
        networks = None
    return Job(
        config=None if given["config"] is None else os.fspath(given["config"]),
        settings=[(*key, as_json(name, given[name])) for name, key in KEYS.items() if given.get(name) is not None],
        dataset=dataset,
        networks=None if networks is None else _inputs.networks(networks),
        annotations=_inputs.optional(annotations, "annotations"),
        ontology=None if ontology is None else os.fspath(ontology),
        aliases=None if aliases is None else [_inputs.source(table) for table in _inputs.listed(aliases)],
        term_names=_inputs.optional(term_names),
        sequences=None if sequences is None else _inputs.sequences(sequences),
        references=_inputs.paths(references),
        hits=_inputs.paths(hits),
        folds=None if is_count else _inputs.optional(folds),
    )


def listing(
    proteins: Names | None,
    unannotated: bool,
    aspect: str | Sequence[str] | None,
    term: str | int | None,
    min_score: float | None,
    top_k: int | None,
    with_ancestors: bool,
    include_known: bool,
) -> dict[str, Any]:
    """The arguments of `predict`, as `src/model.rs` takes them."""
    return {
        "proteins": None if proteins is None else _inputs.names(proteins),
        "unannotated": unannotated,
        "aspects": [] if aspect is None else items(aspect) if isinstance(aspect, str) else list(aspect),
        "term": None if term is None else _inputs.text(term),
        "min_score": min_score,
        "top_k": top_k,
        "with_ancestors": with_ancestors,
        "include_known": include_known,
    }


def items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",")]


def as_json(name: str, value: Any) -> str:
    if name in LISTS and isinstance(value, str):
        value = items(value)
    try:
        return json.dumps(value, allow_nan=False, default=plain)
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name} cannot be {value!r}") from None


def plain(value: Any) -> Any:
    """NumPy's numbers and any collection, in the types that JSON has."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return dict(value) if isinstance(value, Mapping) else list(value)
    raise TypeError
