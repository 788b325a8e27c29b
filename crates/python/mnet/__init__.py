"""Protein function prediction from functional association networks. Start with `MNet` or `Discovery`."""

from mnet._data import Expression, Matrix
from mnet._dataset import Dataset
from mnet._discovery import Discovery
from mnet._estimator import MnetWarning, NotFittedError
from mnet._model import MNet
from mnet._native import VERSION
from mnet._results import Evaluation, Explanation, Query

__version__ = VERSION
__all__ = [
    "Dataset",
    "Discovery",
    "Evaluation",
    "Explanation",
    "Expression",
    "MNet",
    "Matrix",
    "MnetWarning",
    "NotFittedError",
    "Query",
]
