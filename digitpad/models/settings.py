"""Settings are declared once. The form, `--set`, the checks, files and docs all come from that."""

import inspect
import math
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from digitpad.data.augment import augmented
from digitpad.data.examples import MAX_EXAMPLES
from digitpad.errors import InputError, excerpt
from digitpad.ink import Pixels
from digitpad.ink.warp import preprocessed

MAX_VALIDATION = 5000


@dataclass(frozen=True)
class Spec:
    """What a setting is called and which values it takes."""

    label: str
    help: str
    number: type[int] | type[float] | None = None
    low: float = 0
    high: float = 0
    words: tuple[str, ...] = ()  # values that are not numbers
    switch: bool = False
    most: int = 1  # over 1, the value is a list of up to so many
    main: bool = False  # shown in the form without unfolding

    @property
    def allowed(self) -> str:
        options = ["true", "false"] if self.switch else list(self.words)
        if self.number:
            low, high = (f"{n:,}" if n == int(n) else f"{n:g}" for n in (self.low, self.high))
            kind = "a whole number" if self.number is int else "a number"
            options.insert(0, f"{kind} from {low} to {high}")
        one = " or ".join(filter(None, [", ".join(options[:-1]), options[-1]]))
        return one if self.most == 1 else f"{one}; up to {self.most} of them, with commas between"

    def parse(self, value: object) -> object:
        """The value meant by what was typed, saved or passed. Raises ValueError."""
        text = as_text(value).lower()
        if self.most == 1:
            return self._parse_one(text.strip())
        items = text.replace(",", " ").split()
        if not 1 <= len(items) <= self.most:
            raise ValueError(text)
        return tuple(map(self._parse_one, items))

    def accepts(self, value: object) -> bool:
        try:
            self.parse(value)
        except ValueError:
            return False
        return True

    def _parse_one(self, text: str) -> object:
        if self.switch and text in ("true", "yes", "on", "1", "false", "no", "off", "0"):
            return text in ("true", "yes", "on", "1")
        if (word := text.replace("_", "-")) in self.words:
            return int(word) if word.isdigit() else word
        number = float(text)
        if not self.number or not self.low <= number <= self.high or self.number(number) != number:
            raise ValueError(text)
        return self.number(number)


def setting(default: Any, label: str, help: str, **values: Any) -> Any:
    field = Field(default)
    field.metadata.append(Spec(label, help, **values))
    return field


def dropout_setting() -> Any:
    return setting(
        0.0, "Dropout", "The chance that a hidden unit is dropped in a training step.",
        number=float, high=0.99, main=True,
    )  # fmt: skip


def as_text(value: object) -> str:
    """A value as it is typed."""
    if isinstance(value, tuple | list):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value).removesuffix(".0")


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    train_size: int | Literal["all"] = setting(
        "all", "Training size", "How many examples to learn from.",
        number=int, low=1, high=MAX_EXAMPLES, words=("all",), main=True,
    )  # fmt: skip
    deskew: bool = setting(
        False, "Deskew", "Shear every digit upright before the model reads it.",
        switch=True, main=True,
    )  # fmt: skip
    even_width: bool = setting(
        False, "Even width", "Stretch a narrow digit and squeeze a wide one, halfway to the usual.",
        switch=True, main=True,
    )  # fmt: skip
    blur: bool = setting(
        False, "Blur", "Soften every digit before the model reads it, so that near misses overlap.",
        switch=True, main=True,
    )  # fmt: skip
    styles: bool = setting(
        False, "World styles",
        "Add one generated digit for every five, in styles that MNIST lacks, such as a crossed 7.",
        switch=True, main=True,
    )  # fmt: skip
    validation: int | Literal["auto"] = setting(
        "auto", "Validation size",
        f"How many examples to set aside for checking; auto is a tenth, up to {MAX_VALIDATION:,}.",
        number=int, high=MAX_EXAMPLES, words=("auto",),
    )  # fmt: skip
    seed: int = setting(
        0, "Seed", "Fixes every random choice: the same seed gives the same model.",
        number=int, high=2**32 - 1,
    )  # fmt: skip

    @classmethod
    def specs(cls) -> dict[str, Spec]:
        """A model's own settings first, then those that it shares with others."""
        owners = [owner for owner in cls.__mro__ if issubclass(owner, Settings)]
        names = [name for owner in owners for name in inspect.get_annotations(owner)]
        fields = cls.model_fields
        return {name: fields[name].metadata[0] for name in names if name in fields}

    @field_validator("*", mode="before")
    @classmethod
    def _parse(cls, value: object, info: ValidationInfo) -> object:
        name = str(info.field_name)
        spec = cls.specs()[name]
        try:
            return spec.parse(value)
        except ValueError:
            typed = excerpt(as_text(value))
            raise InputError(f"{name} cannot be '{typed}': it takes {spec.allowed}.") from None

    @classmethod
    def of(cls, values: dict[str, Any]) -> Self:
        for name in values.keys() - cls.model_fields.keys():
            raise InputError(
                f"This model has no setting '{excerpt(name)}'; it has {', '.join(cls.specs())}."
            )
        return cls(**values)

    def preprocess(self, images: Pixels) -> Pixels:
        """What the model does to every image, in training and in answering alike."""
        return preprocessed(images, self.deskew, self.blur, self.even_width)

    def for_learning(self, images: Pixels, rng: np.random.Generator) -> Pixels:
        return self.preprocess(images)

    @property
    def repeats_preprocessing(self) -> bool:
        """Whether `for_learning` changes an image, and in the same way in every epoch."""
        return False

    def as_typed(self) -> str:
        return " ".join(f"{name}={as_text(getattr(self, name))}" for name in self.specs())

    def part_sizes(self, available: int) -> tuple[int, int]:
        """How many of the available examples go to training, and how many to validation."""
        auto = min(available // 10, MAX_VALIDATION)
        validation = auto if self.validation == "auto" else self.validation
        rest = available - validation
        if rest < 1:
            raise InputError(
                f"validation={validation} leaves none of the {available:,} examples to train on."
            )
        if self.train_size != "all" and self.train_size > rest:
            raise InputError(
                f"train_size={self.train_size} is more than the {rest:,} examples that are left "
                f"after {validation:,} are set aside for validation."
            )
        return rest if self.train_size == "all" else self.train_size, validation

    def passes(self) -> int:
        """How many times training goes through the examples, at most."""
        return 1

    def batch(self, examples: int) -> int:
        """How many examples the learner is handed at a time."""
        return min(100, examples)

    def remark(self) -> str:
        """What a class should be told to expect from these settings, if anything."""
        return ""


class EpochSettings(Settings):
    epochs: int = setting(
        5, "Epochs", "How many times to go through the training examples.",
        number=int, low=1, high=10_000, main=True,
    )  # fmt: skip
    augment: bool = setting(
        False, "Augment", "Turn, stretch, bend and thicken each digit anew in every epoch.",
        switch=True, main=True,
    )  # fmt: skip

    def for_learning(self, images: Pixels, rng: np.random.Generator) -> Pixels:
        return self.preprocess(augmented(images, rng) if self.augment else images)

    @property
    def repeats_preprocessing(self) -> bool:
        return (self.deskew or self.even_width or self.blur) and not self.augment

    def passes(self) -> int:
        return self.epochs


class GradientSettings(EpochSettings):
    learning_rate: float = setting(
        0.1, "Learning rate", "The step size η; a schedule lowers it from this value.",
        number=float, low=1e-9, high=10**9, main=True,
    )  # fmt: skip
    batch_size: int | Literal["all"] = setting(
        256, "Batch size", "How many examples each step averages its gradient over.",
        number=int, low=1, high=MAX_EXAMPLES, words=("all",), main=True,
    )  # fmt: skip
    optimizer: Literal["sgd", "momentum", "adam"] = setting(
        "sgd", "Optimiser", "The rule that turns gradients into steps.",
        words=("sgd", "momentum", "adam"), main=True,
    )  # fmt: skip
    schedule: Literal["constant", "1/t", "one-cycle"] = setting(
        "constant", "Schedule", "How the learning rate changes from step to step.",
        words=("constant", "1/t", "one-cycle"),
    )  # fmt: skip
    l2: float = setting(
        0.0, "L2 penalty", "λ: adds λ‖W‖² to the loss, which keeps the weights small.",
        number=float, high=1000,
    )  # fmt: skip

    def batch(self, examples: int) -> int:
        return examples if self.batch_size == "all" else min(self.batch_size, examples)

    def steps(self, examples: int) -> int:
        return self.epochs * math.ceil(examples / self.batch(examples))

    def remark(self) -> str:
        slow = "With η = 1/t the steps soon become tiny, so slow learning is expected."
        return slow if self.schedule == "1/t" else ""
