"""How classes are named where there is little room."""

from functools import cache, lru_cache

from digitpad.data.classes import Classes


@cache
def numbered_classes(count: int) -> Classes:
    return Classes(tuple(map(str, range(count))), are_digits=False)


@lru_cache(maxsize=16)
def has_short_names(classes: Classes) -> bool:
    """Numbers and letters fit wherever a digit does; words need a place of their own."""
    return not classes.are_named or all(len(name) == 1 for name in classes.names)
