"""What `evaluate`, `sweep`, `query` and `explain` give. The frames have the columns of the commands' tables."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

    from mnet._native import _Fold


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Cross-validated runs. The first three frames start with `method`, `aspect`, `labels`, `repeat` and `fold`."""

    metrics: pd.DataFrame
    """`metric`, `value`."""
    weights: pd.DataFrame
    """`network`, `weight`, for the methods that weigh networks."""
    parameters: pd.DataFrame
    """`parameter`, `value`, for those that were chosen on the training proteins."""
    pooled: pd.DataFrame
    """Like `metrics` for the metrics of terms, with each repeat's folds pooled."""
    terms: pd.DataFrame
    """`method`, `aspect`, `term`, `members`, `auc`, `ap`, `term_name`: how well each term is predicted."""
    summary: str
    """What was loaded, and what was dropped."""
    notes: list[str]
    _held_out: list[_Fold] = field(default_factory=list, repr=False)

    def scores(self, aspect: str | None = None, *, method: str | None = None, repeat: int = 1) -> pd.DataFrame:
        """Proteins by terms: each score is from the fold that held its protein out. It needs `keep_scores=True`.

        `aspect` and `method` may be left out if only one was evaluated.
        """
        import pandas as pd

        if not self._held_out:
            raise ValueError("no scores were kept; call evaluate with keep_scores=True")
        folds = [
            fold
            for fold in self._held_out
            if aspect in (None, fold["aspect"]) and method in (None, fold["method"]) and fold["repeat"] == repeat
        ]
        if len({(fold["aspect"], fold["method"]) for fold in folds}) != 1:
            runs = sorted({(fold["aspect"], fold["method"], fold["repeat"]) for fold in self._held_out})
            raise ValueError(f"choose one aspect, method and repeat among {runs}")
        frames = [pd.DataFrame(it["scores"].reshape(-1, len(it["terms"])), it["proteins"], it["terms"]) for it in folds]
        return pd.concat(frames).sort_index().rename_axis(index="protein", columns="term")


@dataclass(frozen=True, eq=False)
class Query:
    """All genes ranked against a list."""

    ranking: pd.DataFrame
    """`protein`, `score`, `rank`, `role`, `symbol`, `evidence`, `supporters`, `networks`, best first."""
    weights: pd.DataFrame
    """`network`, `weight`, as learned for this list."""
    metrics: pd.DataFrame
    """`metric`, `value`, `sd`, `folds`. Empty if the list cannot be cross-validated."""
    unmatched: pd.DataFrame
    """`name`, `reason`."""
    support: pd.DataFrame
    """`protein`, `symbol`, `supporter`, `supporter_symbol`, `share`, `via`, `networks`, for the best candidates."""
    enrichment: pd.DataFrame
    """`term`, `name`, `overlap`, `members`, `p`, `fdr`, `aspect`, `listed`, `background`, `folded_into`, `genes`."""
    isolated: list[str]
    """The listed genes that contribute nothing: they have no edge to another, nor to one of the best candidates."""
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Explanation:
    """One score, split among annotated proteins and networks."""

    protein: str
    term: str
    term_name: str
    aspect: str
    is_known: bool
    """Whether the protein was trained with the term."""
    score: float
    """The sum of the contributions."""
    probability: float | None
    """The score once more, if it is a probability."""
    contributions: pd.DataFrame
    """`protein`, `network`, `contribution`, `neighbour`, `symbol`, `species`, `identity`."""
