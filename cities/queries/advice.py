"""Where a city falls short of the game's advice, in steps that one tap can each put right."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulebook.cities import CITY_SIZES, Advice, Quarter, advised_sizes, falling_short

ADD_ONE = "Add one"
LACKS = {
    Advice.GROUP: "has no group to hold it",
    Advice.CHAPTER: "has no chapter of its own",
    Advice.OWN_BLOCK: "has no block of its own kind",
    Advice.STREETS: "has no street to the rest",
}


@dataclass(frozen=True)
class Shortfall:
    advice: Advice
    words: str
    quarter: Quarter | None = None
    need: str = ""
    """Which, if the advice can be unmet in several ways: one of the four supplies, or what is wrong with the size."""
    remedy: str = ADD_ONE
    """The words on its button. They are empty if only the GM can choose what to do."""

    @property
    def key(self) -> str:
        """What its button sends."""
        parts = [self.advice.name.lower(), self.need]
        if self.quarter:
            parts.append(str(self.quarter.id))
        return "-".join(part for part in parts if part)


def shortfalls(quarters: Sequence[Quarter], is_town: bool) -> Iterator[Shortfall]:
    if shortfall := _of_size(len(quarters), is_town):
        yield shortfall
    yield from _of_each(quarters)


def of_neighborhood(pk: int, quarters: Sequence[Quarter]) -> list[Shortfall]:
    return [shortfall for shortfall in _of_each(quarters) if shortfall.quarter and shortfall.quarter.id == pk]


def _of_each(quarters: Sequence[Quarter]) -> Iterator[Shortfall]:
    for advice, short in falling_short(quarters).items():
        for quarter in short:
            if advice is Advice.SUPPLY:
                yield from (Shortfall(advice, f"{quarter.name} has no {need}", quarter, need) for need in quarter.needs)
            else:
                yield Shortfall(advice, f"{quarter.name} {LACKS[advice]}", quarter)


def by_advice(quarters: Sequence[Quarter], is_town: bool) -> dict[str, list[Shortfall]]:
    """Under the words of each piece of advice. With no neighborhoods, only the first is worth saying."""
    found = list(shortfalls(quarters, is_town))
    pieces = list(Advice) if quarters else [Advice.SIZE]
    return {advice.words(is_town): [short for short in found if short.advice is advice] for advice in pieces}


def _of_size(count: int, is_town: bool) -> Shortfall | None:
    sizes = advised_sizes(is_town)
    if count in sizes:
        return None
    if count < sizes[0]:
        return Shortfall(Advice.SIZE, f"It has {count or 'none'}")
    if count in CITY_SIZES:
        return Shortfall(Advice.SIZE, f"It has {count}", need="city", remedy="Make it a city")
    return Shortfall(Advice.SIZE, f"It has {count}, which may be a lot to keep in mind", need="fewer", remedy="")
