"""A property that is worked out once, as `functools.cached_property` is from Python 3.12.

Before that it holds one lock for its whole class, so a request that was interrupted inside one would stop every table.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

__all__ = ["cached_property"]

if TYPE_CHECKING:
    from functools import cached_property
else:

    class cached_property:
        def __init__(self, work: Callable[[Any], Any]) -> None:
            self._work, self.__doc__ = work, work.__doc__

        def __get__(self, holder: Any, kind: type) -> Any:
            return self if holder is None else vars(holder).setdefault(self._work.__name__, self._work(holder))
