"""Networks and labels that are loaded once."""

from __future__ import annotations

from typing import Any

from mnet import _native
from mnet._data import Data, Matrix, Path, Paths
from mnet._estimator import warn
from mnet._job import KEYS, Job, Loaded, job


class Dataset(Loaded):
    """Cleaned and joined data, which `fit`, `evaluate` and `sweep` take in place of their networks.

    It takes data as `MNet.fit` does, and `MNet`'s options for loading it, such as `aspects` or `min_members`.
    Its attributes show what `fit` gets. Where `evaluate` needs other STRING channels or term sizes, it reads the
    files once more.
    """

    summary: str
    """What was read, and what was dropped."""
    notes: list[str]
    """What loading warned of."""

    def __init__(
        self,
        networks: Data = None,
        annotations: Data = None,
        *,
        ontology: Path | None = None,
        aliases: Data = None,
        term_names: Data = None,
        sequences: Data = None,
        references: Paths | None = None,
        hits: Paths | None = None,
        config: Path | None = None,
        threads: int | None = None,
        **options: Any,
    ) -> None:
        known = [name for name, (section, _) in KEYS.items() if section == "inputs"]
        if unknown := [name for name in options if name not in known]:
            raise TypeError(f"Dataset has no option {unknown[0]!r}; it has {', '.join(known)}")
        self.__setstate__(
            (
                job(
                    options | {"config": config},
                    networks,
                    annotations,
                    ontology,
                    aliases,
                    term_names,
                    (sequences, references, hits),
                ),
                threads,
            )
        )
        warn(self.notes)

    def __getstate__(self) -> tuple[Job, int | None]:
        return self._origin

    def __setstate__(self, origin: tuple[Job, int | None]) -> None:
        self._origin = origin
        self._loaded, account = _native.load(*origin)
        self.summary, self.notes = account["summary"], account["notes"]

    def __repr__(self) -> str:
        return f"<Dataset: {self.summary.splitlines()[0]}>"

    @property
    def proteins(self) -> list[str]:
        """The identifiers, in the order of every matrix's rows."""
        return self._loaded.proteins()

    @property
    def networks(self) -> dict[str, Matrix]:
        """Each network as a symmetric SciPy matrix of its weights."""
        from scipy import sparse

        proteins = self.proteins
        upper = {name: sparse.csr_array(parts, (len(proteins),) * 2) for name, parts in self._loaded.networks()}
        return {name: Matrix(half + half.T, proteins) for name, half in upper.items()}

    @property
    def labels(self) -> dict[str, Matrix]:
        """Each aspect's propagated labels as a SciPy matrix of proteins by terms."""
        from scipy import sparse

        proteins = self.proteins
        return {
            aspect: Matrix(sparse.csr_array(parts, (len(proteins), len(terms))), proteins, terms)
            for aspect, terms, parts in self._loaded.labels()
        }
