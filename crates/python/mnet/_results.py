"""What `evaluate`, `sweep`, `query` and `explain` give. The frames have the columns of the commands' tables."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Cross-validated runs. Each frame starts with `method`, `aspect`, `labels`, `repeat` and `fold`."""

    metrics: pd.DataFrame
    """`metric`, `value`."""
    weights: pd.DataFrame
    """`network`, `weight`, for the methods that weigh networks."""
    parameters: pd.DataFrame
    """`parameter`, `value`, for those that were chosen on the training proteins."""
    summary: str
    """What was loaded, and what was dropped."""
    notes: list[str]


@dataclass(frozen=True, eq=False)
class Query:
    """All genes ranked against a list."""

    ranking: pd.DataFrame
    """`protein`, `score`, `rank`, `role`, `symbol`, best first."""
    weights: pd.DataFrame
    """`network`, `weight`, as learned for this list."""
    metrics: pd.DataFrame
    """`metric`, `value`, `sd`, `folds`. Empty if the list cannot be cross-validated."""
    unmatched: pd.DataFrame
    """`name`, `reason`."""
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
    """That of `mnet-plus`. The score is then that of the MNet inside it."""
    contributions: pd.DataFrame
    """`protein`, `network`, `contribution`, `neighbour`, `symbol`."""
