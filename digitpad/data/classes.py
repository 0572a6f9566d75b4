"""The classes of a set or a model. A label is an index into them."""

from dataclasses import dataclass

from digitpad.errors import InputError, excerpt
from digitpad.names import fits_in_a_name, is_visible

CLASSES = 10  # the digits; any other set or model knows its own number
FEWEST_CLASSES, MOST_CLASSES = 2, 200
LONGEST_NAME = 24
_NUMERALS = tuple(map(str, range(CLASSES)))


@dataclass(frozen=True)
class Classes:
    names: tuple[str, ...] = _NUMERALS
    are_digits: bool = True  # only digits are normalised, and judged to be unfamiliar

    def __post_init__(self) -> None:
        for name in self.names:
            if unfit := [each for each in name if not fits_in_a_name(each)]:
                raise InputError(
                    "A class's name cannot hold a control character or a line break, and "
                    f"{excerpt(repr(name))} has U+{ord(unfit[0]):04X}."
                )
            if len(name) > LONGEST_NAME or not is_visible(name):
                raise InputError(
                    f"A class's name has 1 to {LONGEST_NAME} characters, unlike '{excerpt(name)}'."
                )
            if self.names.count(name) > 1:
                raise InputError(f"Two classes are called '{name}'; give each a name of its own.")

    @classmethod
    def of(cls, names: dict[int, str], are_digits: bool = False) -> "Classes":
        """A label with no name is called by its number."""
        return cls(tuple(names.get(k, "").strip() or str(k) for k in range(CLASSES)), are_digits)

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, label: int) -> str:
        return self.names[label]

    @property
    def are_named(self) -> bool:
        return self.names != tuple(map(str, range(len(self))))

    @property
    def noun(self) -> str:
        return "digit" if self.are_digits else "image"

    def order_for(self, other: "Classes") -> tuple[int, ...]:
        """For each of the other's labels, this one's label of the same name, or -1 if it has none.

        If both have equally many classes, those with different names are paired in order.
        """
        unmatched = [label for label, name in enumerate(self.names) if name not in other.names]
        spare = iter(unmatched if len(self) == len(other) else [])
        own = {name: label for label, name in enumerate(self.names)}
        return tuple(own[name] if name in own else next(spare, -1) for name in other.names)

    def numbered(self, label: int) -> str:
        name = self.names[label]
        return name if name == str(label) else f"{label} {name}"


def check_class_count(count: int) -> None:
    if not FEWEST_CLASSES <= count <= MOST_CLASSES:
        raise InputError(
            f"The labels name {count:,} different {'class' if count == 1 else 'classes'}, and "
            f"digitpad takes {FEWEST_CLASSES} to {MOST_CLASSES}."
        )


DIGITS = Classes()
# After Fashion-MNIST, by Xiao, Rasul and Vollgraf.
FASHION = Classes(
    (
        "T-shirt",
        "Trouser",
        "Pullover",
        "Dress",
        "Coat",
        "Sandal",
        "Shirt",
        "Sneaker",
        "Bag",
        "Boot",
    ),
    are_digits=False,
)
