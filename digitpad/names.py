"""What a name may hold: any script, with its joiners, marks, emoji and spaces."""

import unicodedata

_UNFIT = ("Cc", "Cs", "Zl", "Zp")  # control characters, broken text and line breaks
_UNSEEN = ("Cf", "Zs")  # joiners and spaces
# These would also reverse the sentence in which the name is shown.
_DIRECTION_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def fits_in_a_name(character: str) -> bool:
    return (
        unicodedata.category(character) not in _UNFIT
        and unicodedata.bidirectional(character) not in _DIRECTION_CONTROLS
    )


def is_visible(name: str) -> bool:
    return any(unicodedata.category(character) not in _UNSEEN for character in name)
