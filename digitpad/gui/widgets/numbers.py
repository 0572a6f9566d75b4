"""Numbers as they are shown in a diagram: with a true minus, and never too wide for a column."""


def _typeset(text: str) -> str:
    return text.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-").replace("-", "−")


def number(value: float, decimals: int = 2, sign: str = "") -> str:
    if abs(value) < 1e4:
        return _typeset(f"{value:{sign}z.{decimals}f}")
    return _typeset(f"{value:{sign}.1e}")


def significant(value: float) -> str:
    if value == 0 or 1e-2 <= abs(value) < 1000:
        return _typeset(f"{value:z.3g}")
    return _typeset(f"{value:.1e}")
