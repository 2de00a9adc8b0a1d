"""A pack may come from a campaign whose ranks go higher than this one's."""

from collections.abc import Iterable

from characters.models import Track
from transfer.packs.planning import Survey
from transfer.packs.rows import Ref

MOST_NAMED = 6


def past_the_top(survey: Survey, theirs: Iterable[Ref]) -> str:
    """Who among these rows of the pack has too many notches to come in, and the way out. Empty if nobody has."""
    rows, top = survey.pack.rows, survey.ladder.top
    tracks = [ref for ref in theirs if ref.model is Track and rows[ref]["notches"] > top]
    if not tracks:
        return ""
    tracks.sort(key=lambda track: rows[track]["notches"], reverse=True)
    names = ", ".join(_named(survey, track) for track in tracks[:MOST_NAMED])
    if unnamed := tracks[MOST_NAMED:]:
        names += f" and {len(unnamed)} more"
    return (
        f"This campaign's top is {top} notches, and the pack has {names}. "
        f"To take them, first raise the last rank's notches to {rows[tracks[0]]['notches']} or more in the workshop."
    )


def _named(survey: Survey, track: Ref) -> str:
    rows = survey.pack.rows
    character, skill = rows.target(track, "character"), rows.target(track, "skill")
    assert character
    assert skill
    return f"{survey.name(character)} ({rows[track]['notches']} in {survey.name(skill)})"
