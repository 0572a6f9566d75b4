"""Saying how far a share can be trusted: on how many it was measured, and its 95% interval."""

import math

from digitpad.metrics.counts import percent, wilson_interval

SMALL_SET = 1000  # on fewer examples, a share can be out by more than three points


def is_small(total: int) -> bool:
    return 0 < total < SMALL_SET


def accuracy_text(share: float, decimals: int = 1) -> str:
    """As a percentage that is 100 only if nothing was wrong."""
    return percent(min(share, 1 - 0.01 / 10**decimals) if share < 1 else share, decimals)


def interval_text(share: float, total: int) -> str:
    """Such as "70–95%". Its ends are rounded outwards, so that it never looks narrower."""
    if math.isnan(share) or not total:
        return "n/a"
    low, high = wilson_interval(round(share * total), total)
    steps = 1 if is_small(total) else 10  # to a per cent
    start = math.floor(round(100 * steps * low, 6)) / steps
    end = math.ceil(round(100 * steps * high, 6)) / steps
    return f"{start:g}–{end:g}%"


def with_count(share: float, total: int, decimals: int = 1) -> str:
    """Such as "87% of 30". A large set needs no count, and earns the decimals."""
    if not is_small(total):
        return accuracy_text(share, decimals)
    return f"{accuracy_text(share, 0 if total <= 100 else 1)} of {total}"


def interval_remark(share: float, total: int) -> str:
    """To follow a share, such as " (95% interval 70–95%)". It is empty for a large set."""
    return f" (95% interval {interval_text(share, total)})" if is_small(total) else ""


def with_interval(share: float, total: int) -> str:
    """For where there is little room, such as "87% of 30 (70–95%)"."""
    text = with_count(share, total)
    return f"{text} ({interval_text(share, total)})" if is_small(total) else text


def in_full(share: float, total: int, part: str) -> str:
    """For a tooltip."""
    if math.isnan(share) or not total:
        return ""
    return (
        f"Correct on {round(share * total):,} of {total:,} {part} examples. "
        f"The 95% interval is {interval_text(share, total)}."
    )
