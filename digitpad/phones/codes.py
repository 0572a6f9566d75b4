"""An invitation's code, and the address and QR code that carry it."""

import secrets

SHORT_LENGTH = 6
_SECRET_LENGTH = 20
_CHARACTERS = "ACDEFHJKMNPRTUVWXY3479"  # none is easily taken for another, on a wall or by hand


def new_code() -> str:
    """A short code that can be typed, followed by a secret that is too long to guess."""
    return "".join(secrets.choice(_CHARACTERS) for _ in range(SHORT_LENGTH + _SECRET_LENGTH))


def short_code(code: str) -> str:
    return code[:SHORT_LENGTH]


def url_for(host: str, port: int, code: str) -> str:
    return f"http://{host}:{port}/?code={code}"


def qr_rows(url: str) -> list[list[bool]]:
    """True is dark. The light margin that a camera needs is included."""
    import segno

    return [[bool(cell) for cell in row] for row in segno.make_qr(url, error="m").matrix_iter()]
