"""scikit-learn's conventions for estimators, without depending on it."""

from __future__ import annotations

import inspect
import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, TypeVar, cast

if TYPE_CHECKING:
    from typing_extensions import Self

_T = TypeVar("_T")


class NotFittedError(ValueError, AttributeError):
    """An estimator was asked for what only `fit` gives."""


class MnetWarning(UserWarning):
    """Something to know before trusting a result."""


def warn(notes: Iterable[str]) -> None:
    """Raises each note as a warning, at the line that called the caller."""
    for note in notes:
        warnings.warn(note, MnetWarning, stacklevel=3)


class Default:
    """Marks a signature's default, over which a config wins. An equal value that the caller gives wins over it."""


class _Int(Default, int): ...


class _Float(Default, float): ...


class _Str(Default, str): ...


class _Tuple(Default, tuple[Any, ...]): ...


def default(value: _T) -> _T:
    """The same value, as a `Default`."""
    marked: dict[type, type] = {int: _Int, float: _Float, str: _Str, tuple: _Tuple}
    return cast(_T, marked[type(value)](value))


class Estimator:
    """Its parameters are the arguments of `__init__`, which stores them unchanged and checks nothing."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters by name. None of them is an estimator, so `deep` changes nothing."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        """Changes parameters for the next `fit`."""
        known = self.get_params()
        if unknown := [name for name in params if name not in known]:
            raise ValueError(f"{type(self).__name__} has no parameter {unknown[0]!r}; it has {', '.join(known)}")
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        given = [
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if value is not defaults[name].default and not isinstance(value, Default)
        ]
        return f"{type(self).__name__}({', '.join(given)})"

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there.
        from sklearn.utils import Tags, TargetTags

        return Tags(estimator_type=None, target_tags=TargetTags(required=False))
