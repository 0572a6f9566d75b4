"""What the ten labels are called."""

from dataclasses import dataclass

from digitpad.errors import InputError, excerpt

CLASSES = 10
LONGEST_NAME = 24
_NUMERALS = tuple(map(str, range(CLASSES)))


@dataclass(frozen=True)
class Classes:
    names: tuple[str, ...] = _NUMERALS
    are_digits: bool = True  # only digits are normalised, and judged to be unfamiliar

    def __post_init__(self) -> None:
        if len(self.names) != CLASSES:
            raise InputError(f"There are {CLASSES} classes, not {len(self.names)}.")
        for name in self.names:
            if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
                raise InputError(
                    f"A class's name has 1 to {LONGEST_NAME} characters, unlike '{excerpt(name)}'."
                )
            if self.names.count(name) > 1:
                raise InputError(f"Two classes are called '{name}'; give each a name of its own.")

    @classmethod
    def of(cls, names: dict[int, str], are_digits: bool = False) -> "Classes":
        """A label with no name is called by its number."""
        return cls(tuple(names.get(k, "").strip() or str(k) for k in range(CLASSES)), are_digits)

    def __getitem__(self, label: int) -> str:
        return self.names[label]

    @property
    def are_named(self) -> bool:
        return self.names != _NUMERALS

    @property
    def noun(self) -> str:
        return "digit" if self.are_digits else "image"

    def order_for(self, other: "Classes") -> tuple[int, ...]:
        """For each of the other's labels, its own of that name. The rest are paired in order."""
        spare = (k for k, name in enumerate(self.names) if name not in other.names)
        return tuple(self.names.index(n) if n in self.names else next(spare) for n in other.names)

    def numbered(self, label: int) -> str:
        name = self.names[label]
        return name if name == str(label) else f"{label} {name}"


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
