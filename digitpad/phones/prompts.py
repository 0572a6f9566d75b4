"""Which class a phone is asked for: each in turn, beginning with what the room has least of."""

from collections import Counter
from collections.abc import Sequence

from digitpad.phones.roster import Phone


def choose_prompts(
    phone: Phone, names: Sequence[str], collected: Counter[str], connected: Sequence[Phone]
) -> None:
    """A prompt that is on show stays. The next is chosen too, so that Send never has to wait."""
    others = [each for each in connected if each is not phone]
    expected = Counter[str | None](each.prompt for each in others)

    def scarcest(among: Sequence[str]) -> str:
        return min(among, key=lambda name: (phone.drawn[name], collected[name] + expected[name]))

    if phone.prompt is None or phone.prompt not in names:
        phone.prompt = scarcest(names)
    expected.update(each.next_prompt for each in others)
    place = names.index(phone.prompt)
    phone.next_prompt = scarcest([*names[place + 1 :], *names[:place]] or names)
