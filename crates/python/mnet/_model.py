"""The estimator of protein function."""

from __future__ import annotations

import copy
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from mnet import _inputs, _native
from mnet._data import Data, Names, Path, Paths, text
from mnet._estimator import Estimator, NotFittedError, default, warn
from mnet._job import job, listing
from mnet._results import Evaluation, Explanation, Query

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray
    from typing_extensions import Self


class MNet(Estimator):
    """Predicts what proteins do, from networks and known labels.

    A config wins over the defaults, and an argument over the config. Brackets say what `None` means.

    Args:
        method: `mnet-plus`, `mnet`, `uniform`, `frequency`, `sw`, `promk`, `omg`, `lig` or `msknn`.
            `evaluate` and `sweep` also take several. If it is not given, `evaluate` runs `mnet` beside `mnet-plus`,
            and `lam` or `exact` makes `fit` take `mnet`.
        lam: How much MNet's weights follow the propagated labels, against the known ones alone.
        labels: Whether MNet gives rarer terms more weight.
        parameters: The other methods' parameters, such as `{"r": 2}`.
        exact: Learn the weights from every term, not from a sketch of them.
        seed: Seeds the folds and the methods.
        aspects: Any of `bp`, `mf` and `cc` (all that are annotated).
        min_members: Leave out terms with fewer proteins. If it is not given, 10 for other methods and in studies.
        max_members: Leave out terms with more proteins. If it is not given, 300 for other methods and in studies.
        taxon: The NCBI taxon to keep from files of several species (that of the networks).
        evidence: Use only these evidence codes, or `all`.
        exclude_evidence: Otherwise, leave these out.
        exclude_qualifiers: Leave out the annotations with these qualifiers, such as `contributes_to`.
        string_threshold: The least combined score of a STRING pair, out of 1000.
        string_channels: STRING channels, or `all` (all to fit; all but database and textmining to evaluate).
        neighbours: Neighbours that each gene picks in a network built from its data.
        formats: The format of an input whose content does not tell, by the input's name.
        columns: The columns to read from an input, by title or by number from 1.
        no_taxon_constraints: Also take those terms from the references that the species seems unable to have.
        config: A TOML file of settings, which may also name the data.
        threads: How many to use (all cores). Results do not depend on it.
    """

    def __init__(
        self,
        method: str | Sequence[str] = default("mnet-plus"),
        *,
        lam: float = default(1.0),
        labels: Literal["weighted", "unweighted"] = default("weighted"),
        parameters: Mapping[str, float] | None = None,
        exact: bool = False,
        seed: int = default(0),
        aspects: str | Sequence[str] | None = None,
        min_members: int = default(3),
        max_members: float = default(math.inf),
        taxon: int | Sequence[int] | None = None,
        evidence: str | Sequence[str] | None = None,
        exclude_evidence: str | Sequence[str] = default(("IEA", "ND", "RCA", "NAS")),
        exclude_qualifiers: str | Sequence[str] | None = None,
        string_threshold: int = default(400),
        string_channels: str | Sequence[str] | None = None,
        neighbours: int = default(50),
        formats: Mapping[str, str] | None = None,
        columns: Mapping[str, Sequence[str | int]] | None = None,
        no_taxon_constraints: bool = False,
        config: Path | None = None,
        threads: int | None = None,
    ) -> None:
        self.method = method
        self.lam = lam
        self.labels = labels
        self.parameters = parameters
        self.exact = exact
        self.seed = seed
        self.aspects = aspects
        self.min_members = min_members
        self.max_members = max_members
        self.taxon = taxon
        self.evidence = evidence
        self.exclude_evidence = exclude_evidence
        self.exclude_qualifiers = exclude_qualifiers
        self.string_threshold = string_threshold
        self.string_channels = string_channels
        self.neighbours = neighbours
        self.formats = formats
        self.columns = columns
        self.no_taxon_constraints = no_taxon_constraints
        self.config = config
        self.threads = threads

    def fit(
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
    ) -> Self:
        """Learns from all the labels. Data that is left out comes from the config.

        Args:
            networks: A path, a frame, a NetworkX graph, a matrix, an `Expression` or an AnnData; a list of them; a
                mapping from names to them; or a `Dataset`, which holds all the data.
            annotations: A path, a frame, a mapping from proteins to their terms, or a matrix of proteins by terms.
            ontology: An OBO file, to propagate labels to their ancestors.
            aliases: A table whose rows list names of one gene, or a list of such tables.
            term_names: A table of terms and their names.
            sequences: A FASTA file, or a mapping from names to sequences. Their search needs DIAMOND.
            references: Configs of other species, whose labels reach homologous proteins.
            hits: Files of your own BLAST or DIAMOND hits, in place of the search.
        """
        work = job(
            self.get_params(), networks, annotations, ontology, aliases, term_names, (sequences, references, hits)
        )
        model, account = _native.train(work, self.threads)
        self._model, self._account = model, account
        warn(account["notes"])
        return self

    def with_sequences(self, sequences: Data, *, hits: Paths | None = None) -> Self:
        """A copy that also knows some new proteins, and by default answers for them alone. It cannot be saved.

        Args:
            sequences: A FASTA file, or a mapping from names to sequences. The model must have sequences too.
            hits: Files of your own BLAST or DIAMOND hits, in place of the search.
        """
        enlarged, given = copy.copy(self), _inputs.paths(hits) or []
        enlarged._model, notes = self._fitted().with_sequences(_inputs.sequences(sequences), given, self.threads)
        warn(notes)
        return enlarged

    def predict(
        self,
        proteins: Names | None = None,
        *,
        sequences: Data = None,
        unannotated: bool = False,
        aspect: str | Sequence[str] | None = None,
        term: str | int | None = None,
        min_score: float | None = None,
        top_k: int | None = None,
        with_ancestors: bool = False,
        include_known: bool = False,
    ) -> pd.DataFrame:
        """Each protein's most specific new terms that are likely, in the columns of `mnet predict`.

        The frame's `attrs["unmatched"]` lists the names that match no protein.

        Args:
            proteins: Any of their names, or a `pathlib.Path` to a list (all).
            sequences: New proteins to list, as `with_sequences` takes them.
            unannotated: List a protein only in the aspects in which it has no label.
            aspect: Any of `bp`, `mf` and `cc` (all).
            term: Rank the proteins for this term, given by identifier or name.
            min_score: The least score to list (0.15 for probabilities).
            top_k: So many terms for each protein and aspect, however unlikely, or so many proteins for `term`.
            with_ancestors: Also list the terms that the others imply.
            include_known: Also list terms that a protein already has.
        """
        asked = listing(proteins, unannotated, aspect, term, min_score, top_k, with_ancestors, include_known)
        predictions, unmatched, notes = self._fitted(sequences).predict(asked, self.threads)
        predictions.attrs["unmatched"] = unmatched
        warn(notes)
        return predictions

    def export(
        self,
        path: Path,
        proteins: Names | None = None,
        *,
        format: Literal["tsv", "cafa", "gaf", "gmt"] = "tsv",
        team: str | None = None,
        force: bool = False,
        sequences: Data = None,
        unannotated: bool = False,
        aspect: str | Sequence[str] | None = None,
        term: str | int | None = None,
        min_score: float | None = None,
        top_k: int | None = None,
        with_ancestors: bool = False,
        include_known: bool = False,
    ) -> list[str]:
        """Writes the file that `mnet predict --format` does, and returns the names that match no protein.

        Args:
            format: A table, a submission to CAFA, GO annotations, or gene sets.
            team: Write a submission in the form of CAFA 2 to 4, under this team's name.
            force: Replace any file but an input, and not only earlier predictions.

        The other arguments are those of `predict`.
        """
        asked = listing(proteins, unannotated, aspect, term, min_score, top_k, with_ancestors, include_known)
        unmatched, notes = self._fitted(sequences).export(asked, (path, format, team, force), self.threads)
        warn(notes)
        return unmatched

    def predict_scores(self, proteins: Names | None = None, *, aspect: str | None = None) -> pd.DataFrame:
        """Every term's score: a row for each name in `proteins`, and a column for each term of `aspect` (all).

        A name that means no protein of the model gets a row of NaN.
        """
        import pandas as pd

        scores = self._scores(proteins, aspect)
        warn(scores["notes"])
        rows, columns = pd.Index(scores["proteins"], name="protein"), pd.Index(scores["terms"], name="term")
        return pd.DataFrame(scores["values"], rows, columns, copy=False)

    def decision_function(self, proteins: Names | None = None, *, aspect: str | None = None) -> NDArray[np.float32]:
        """`predict_scores` as an array. Its columns follow `terms_`, and by default its rows follow `proteins_`."""
        scores = self._scores(proteins, aspect)
        warn(scores["notes"])
        return scores["values"]

    def predict_proba(self, proteins: Names | None = None, *, aspect: str | None = None) -> NDArray[np.float32]:
        """Like `decision_function`, for a method whose scores are probabilities."""
        if not self._fitted().gives_probabilities():
            raise ValueError('this method\'s scores are not probabilities; fit "mnet-plus", or call decision_function')
        scores = self._scores(proteins, aspect)
        warn(scores["notes"])
        return scores["values"]

    def query(
        self, genes: Names, *, negatives: Names = (), background: Names | None = None, top: int = 20, seed: int = 0
    ) -> Query:
        """Ranks all genes against a list, with network weights learned for it, and tests it for enriched terms.

        Args:
            genes: Any of their names, or a `pathlib.Path` to a list.
            negatives: Genes that are known not to belong.
            background: The genes that could have been on the list (all with a label in the term's aspect).
            top: How many candidates count as the best, for `support` and `isolated`.
            seed: Seeds the folds.
        """
        given = None if background is None else _inputs.names(background)
        lists = _inputs.names(genes), _inputs.names(negatives), given
        answer = Query(**self._fitted().query(lists, top, seed, self.threads))
        warn(answer.notes)
        return answer

    def transform(self, proteins: Names | None = None, *, dimensions: int = 500, seed: int = 0) -> NDArray[np.float32]:
        """Gene vectors of length 1, as `mnet embed` gives them. By default the rows follow `proteins_`.

        A name that means no protein of the model gets a row of NaN. A second call reuses the first one's work.
        """
        listed = None if proteins is None else _inputs.names(proteins)
        vectors, notes = self._fitted().transform(listed, dimensions, seed, self.threads)
        warn(notes)
        return vectors

    def explain(self, protein: str | int, term: str | int, *, sequences: Data = None) -> Explanation:
        """The annotated proteins and the networks that carry the score of a term, given by identifier or name."""
        return Explanation(**self._fitted(sequences).explain(text(protein), text(term), self.threads))

    def evaluate(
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
        folds: Data = default(5),
        repeats: int = default(1),
        top_k: int | None = None,
        keep_scores: bool = False,
    ) -> Evaluation:
        """Cross-validates on data as `fit` takes it. The estimator need not be fitted, and stays as it is.

        Args:
            folds: How many to draw, or a path, frame or mapping that gives each protein's fold.
            repeats: How often to draw new folds.
            top_k: Terms assigned to each protein for the F1 scores (the training proteins' mean, rounded up).
            keep_scores: Keep the held-out scores for `Evaluation.scores`, at 4 bytes for each protein and term.
        """
        settings = self.get_params() | {"repeats": repeats, "top_k": top_k}
        work = job(settings, networks, annotations, ontology, aliases, term_names, (sequences, references, hits), folds)
        ((metrics, weights, parameters, pooled, terms), account), held_out = _native.evaluate(
            work, keep_scores, self.threads
        )
        warn(account["notes"])
        return Evaluation(metrics, weights, parameters, pooled, terms, **account, _held_out=held_out)

    def sweep(
        self,
        networks: Data = None,
        annotations: Data = None,
        *,
        param: str,
        values: Iterable[float] | None = None,
        ontology: Path | None = None,
        aliases: Data = None,
        term_names: Data = None,
        sequences: Data = None,
        references: Paths | None = None,
        hits: Paths | None = None,
        folds: Data = default(5),
        repeats: int = default(1),
        top_k: int | None = None,
    ) -> Evaluation:
        """Like `evaluate`, at several values of one parameter, which gets a column in each frame.

        Args:
            param: `lambda` (mnet, mnet-paper), `lambda2` (promk), `r` (omg), `subgraphs` (lig) or `neighbours` (msknn).
            values: Those to try (the paper's range).
        """
        settings = self.get_params() | {"repeats": repeats, "top_k": top_k}
        work = job(settings, networks, annotations, ontology, aliases, term_names, (sequences, references, hits), folds)
        name, tried = "lambda" if param == "lam" else param, [] if values is None else list(values)
        (metrics, weights, parameters, pooled, terms), account = _native.sweep(work, name, tried, self.threads)
        warn(account["notes"])
        return Evaluation(metrics, weights, parameters, pooled, terms, **account)

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes a model file, as `mnet train` does. It replaces only a model, or with `force` any but an input."""
        self._fitted().save(path, force)

    @classmethod
    def load(cls, path: Path, *, threads: int | None = None) -> Self:
        """Reads a model file, with the method's settings. `provenance_` has those that loaded its data."""
        model = _native.Model.open(path, threads)
        loaded = cls(threads=threads)
        # A model without annotations has fitted no method.
        if settings := model.settings():
            first = settings[0]
            shared = {
                name: value
                for name, value in first["parameters"].items()
                if all(other["parameters"][name] == value for other in settings)
            }
            used: dict[str, Any] = {"lam": shared.pop("lambda", None), "parameters": shared or None}
            used |= {
                "method": first["method"],
                "labels": first["labels"],
                "exact": first["exact"],
                "seed": first["seed"],
            }
            loaded.set_params(**{name: value for name, value in used.items() if value is not None})
        loaded._model, loaded._account = model, {"summary": "", "notes": model.notes()}
        warn(note for note in [model.refit_note()] if note)
        return loaded

    @property
    def weights_(self) -> pd.DataFrame:
        """`aspect`, `network`, `weight`. Empty for a method that does not weigh networks."""
        return self._fitted().weights()

    @property
    def proteins_(self) -> pd.DataFrame:
        """`protein`, `symbol`: every protein with an edge or a sequence, in the order of the identifiers as text."""
        return self._fitted().proteins()

    @property
    def terms_(self) -> pd.DataFrame:
        """`term`, `aspect`, `term_name`, `members`: the terms that were kept, with their numbers of proteins."""
        return self._fitted().terms()

    @property
    def labels_(self) -> pd.DataFrame:
        """`protein`, `term`, `aspect`: the training labels, with those that the ontology implies."""
        return self._fitted().labels()

    @property
    def provenance_(self) -> dict[str, Any]:
        """mnet's version, the settings that loaded the data, the inputs' hashes, and the ontology's release."""
        return json.loads(self._fitted().provenance())

    @property
    def parameters_(self) -> dict[str, dict[str, float]]:
        """The method's parameters for each aspect, with any that were chosen on the training proteins."""
        return {settings["aspect"]: settings["parameters"] for settings in self._fitted().settings()}

    @property
    def accuracy_(self) -> list[str]:
        """How well `mnet-plus` did on the proteins that it held out, a sentence for each aspect."""
        return self._fitted().accuracy()

    @property
    def summary_(self) -> str:
        """What was loaded, and what was dropped. Empty for a model from a file."""
        self._fitted()
        return self._account["summary"]

    @property
    def notes_(self) -> list[str]:
        """What `fit` warned of."""
        self._fitted()
        return self._account["notes"]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def _fitted(self, sequences: Data = None) -> _native.Model:
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet; call fit, or load a model file")
        return self._model if sequences is None else self.with_sequences(sequences)._model

    def _scores(self, proteins: Names | None, aspect: str | None) -> _native._Scores:
        return self._fitted().scores(None if proteins is None else _inputs.names(proteins), aspect, self.threads)
