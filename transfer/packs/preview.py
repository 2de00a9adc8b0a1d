"""A survey in words, for the page and the command."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import JSONField, TextField
from django.utils.text import Truncator, capfirst

from campaigns.models import Picture
from campaigns.models.ranks import holds_a_rank
from characters.models import Character, SpecialAbility, Track
from rulebook.ladder import Ladder
from transfer.campaign_file.format import Model, columns
from transfer.packs.comparing import Update
from transfer.packs.notches import past_the_top
from transfer.packs.planning import Choices, Clash, Survey
from transfer.packs.rows import KINDS, Ref, Rows
from transfer.packs.tables import PACKED, carried_links, noun

MOST_LINES = 5


@dataclass(frozen=True)
class Group:
    """Things of one kind."""

    heading: str
    names: list[str]
    are_seen_at_once: bool = False


@dataclass(frozen=True)
class ShownClash:
    key: str
    noun: str
    name: str
    differences: list[str]
    is_of_the_party: bool
    name_of_a_copy: str


@dataclass(frozen=True)
class Preview:
    new: list[Group]
    same: list[Group]
    clashes: list[ShownClash]
    has_people: bool
    past_the_top: str


def preview_of(survey: Survey) -> Preview:
    arriving = survey.plan(Choices()).new_rows
    seen = {ref for ref in survey.new if not PACKED[ref.model].is_secret(arriving[ref])}
    return Preview(
        new=_groups(survey, survey.new, seen),
        same=_groups(survey, survey.same, set()),
        clashes=[_shown(survey, clash) for clash in survey.clashes],
        has_people=any(ref.model is Character for ref in {*survey.pack.rows.things()} - {*survey.same}),
        past_the_top=past_the_top(survey, survey.pack.rows.refs(Track)),
    )


def counted(models: list[Model]) -> str:
    """Such as "1 city, 3 people"."""
    return ", ".join(f"{count} {noun(model, count)}" for model, count in Counter(models).items())


def _groups(survey: Survey, things: list[Ref], seen: set[Ref]) -> list[Group]:
    names: dict[tuple[Model, bool], list[str]] = {}
    for ref in things:
        names.setdefault((ref.model, ref in seen), []).append(survey.name(ref))
    return [Group(counted([model] * len(listed)), listed, is_seen) for (model, is_seen), listed in names.items()]


def _shown(survey: Survey, clash: Clash) -> ShownClash:
    difference = clash.difference
    lines = []
    other_updates = []
    for update in difference.updates:
        if update.theirs == clash.theirs:
            lines += _own_lines(survey, update)
        elif update.theirs.model in KINDS or update.theirs.model is SpecialAbility:
            labels = ", ".join(_label(update.theirs, column) for column in _columns_to_tell(update))
            lines.append(f"Different in {survey.name(update.theirs)}: {labels}.")
        else:
            other_updates.append(update.theirs)
    if len(lines) > MOST_LINES:
        lines[MOST_LINES - 1 :] = [f"And {len(lines) - MOST_LINES + 1} more differences."]
    for verb, refs in (("changes", other_updates), ("adds", difference.added), ("removes", difference.removed)):
        if refs:
            lines.append(f"Theirs {verb} {counted([ref.model for ref in refs])}.")
    if any(_shows_what_they_hide(survey, update) for update in difference.updates):
        lines.append("Theirs is hidden from the players where yours is not, so they could read what you take.")
    name = survey.name(clash.theirs)
    return ShownClash(
        str(clash.theirs), noun(clash.theirs.model), name, lines, clash.is_of_the_party, clash.name_of_a_copy
    )


def _columns_to_tell(update: Update) -> list[str]:
    switches = {switch.column for switch in PACKED[update.theirs.model].switches}
    return [column for column in update.values if column not in switches]


def _shows_what_they_hide(survey: Survey, update: Update) -> bool:
    table = PACKED[update.theirs.model]
    theirs, mine = survey.pack.rows[update.theirs], survey.mine[update.mine]
    return update.theirs.model in KINDS and table.is_hidden(theirs) and not table.is_hidden(mine)


def _label(ref: Ref, column: str) -> str:
    return str(columns(ref.model)[column].verbose_name)


def _own_lines(survey: Survey, update: Update) -> list[str]:
    """Short values are quoted from both sides. Texts, lists and pictures are only named."""
    lines = []
    named = []
    for column in _columns_to_tell(update):
        label = _label(update.theirs, column)
        field = columns(update.theirs.model)[column]
        if field.related_model is Picture or isinstance(field, TextField | JSONField):
            named.append(label)
        else:
            mine = _words(survey.mine, update.mine, column, survey.ladder)
            theirs = _words(survey.pack.rows, update.theirs, column, survey.ladder)
            lines.append(f"{capfirst(label)}: yours {mine}, theirs {theirs}.")
    if named:
        lines.append(f"Different: {', '.join(named)}.")
    return lines


def _words(rows: Rows, ref: Ref, column: str, ladder: Ladder) -> str:
    value = rows[ref][column]
    if value is not None and holds_a_rank(columns(ref.model)[column]):
        value = ladder[value].label
    if column in carried_links(ref.model) and (target := rows.target(ref, column)):
        value = rows[target]["name"]
    value = dict(columns(ref.model)[column].choices or ()).get(value, value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, ""):
        return "none"
    if isinstance(value, str):
        return f"“{Truncator(value).chars(40)}”"
    return str(value)
