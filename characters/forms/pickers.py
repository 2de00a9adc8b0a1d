"""Pickers of characters. A campaign may have thousands of NPCs, so a picker lists a few and searches for the rest."""

from django.db.models import Case, Prefetch, When, prefetch_related_objects
from django.http import QueryDict

from campaigns.text.alphabet import NameOrder, fold, name_order
from campaigns.web.fields import CampaignForm, Pick, PickMany, Search, whole_number
from characters.models import Character, Retainer
from characters.models.querysets import CharacterQuerySet
from rulebook.health import State

NPCS_LISTED = 12
MOST_FOUND = 8
MOST_CHOSEN = 200
LONGEST_SEARCH = 70


def shortlist(
    form: CampaignForm, name: str, candidates: CharacterQuerySet, *, living_only: bool = False
) -> list[Character]:
    """Those of the candidates that the picker called `name` should offer, the party first and then by name.

    They are the party and its retainers, the newest NPCs, whoever is chosen, and whoever its search finds. If that
    leaves any out, the picker gets a search box. Any candidate can be chosen, listed or not.
    """

    def offered(characters: list[Character]) -> list[Character]:
        unique = list(set(characters))
        if living_only:
            prefetch_related_objects(unique, Prefetch("injuries", to_attr="injury_list"))
            unique = [character for character in unique if character.state is not State.DEAD]
        return sorted(unique, key=lambda character: (character.is_npc, name_order(character.name), character.pk))

    candidates = candidates.order_by()
    if "everyone" in form.query:  # For a browser without scripts.
        return offered(list(candidates))
    retainers = Retainer.objects.filter(campaign=form.viewer.campaign, with_the_party=True).values("character")
    listed = [*candidates.filter(is_npc=False), *candidates.filter(pk__in=retainers)]
    newest = list(candidates.filter(is_npc=True).exclude(pk__in=retainers).order_by("-pk")[: NPCS_LISTED + 1])
    if len(newest) <= NPCS_LISTED:
        return offered(listed + newest)

    field = form.fields[name]
    assert isinstance(field, Pick)
    if isinstance(field, PickMany):
        _take_over_refilling(form, name)
    chosen_ids = _chosen_ids(form, name)
    shown = [*listed, *newest[:NPCS_LISTED], *candidates.filter(pk__in=chosen_ids)]

    text = form.query.get(f"find-{name}", "")[:LONGEST_SEARCH].replace("\0", "")
    if isinstance(field, PickMany):
        candidates = candidates.exclude(pk__in=chosen_ids)
    matches = _matches(candidates, text)
    usable = offered(matches[:MOST_FOUND])
    found = [character for character in matches if character in usable]
    only_found = {str(character.pk) for character in found if character not in shown}
    field.search = Search(text, found, has_more=len(matches) > MOST_FOUND, only_found=only_found)
    return offered([*shown, *found])


def newest_first(characters: list[Character]) -> list[Character]:
    """For a picker of fighters, where those just made are the likeliest. The party still comes before the NPCs."""
    return sorted(characters, key=lambda character: (character.is_npc, -character.pk))


def _matches(candidates: CharacterQuerySet, text: str) -> list[Character]:
    """The best few whose names hold every word, and one more if there are more.

    The whole phrase comes first, since both words of "Guard R" are in every guard's name.
    """
    words = text.split()
    if not words:
        return []
    for word in words:
        candidates = candidates.with_in_name(word)
    phrase = fold(" ".join(words))
    closeness = Case(
        When(name__folded=phrase, then=0),
        When(name__folded__startswith=phrase, then=1),
        When(name__folded__contains=f" {phrase}", then=2),
        default=3,
    )
    return list(candidates.order_by(closeness, NameOrder("name"), "pk")[: MOST_FOUND + 1])


def _take_over_refilling(form: CampaignForm, name: str) -> None:
    """After Back, a browser would tick boxes by their places. The script keeps their values in the address instead."""
    form.fields[name].widget.attrs["autocomplete"] = "off"
    values = form.query.getlist(f"chosen-{name}")
    if not values:
        return
    form.initial[name] = values
    if isinstance(form.data, QueryDict):  # A form that previews itself shows its data.
        form.data = form.data.copy()
        form.data.setlist(name, values)


def _chosen_ids(form: CampaignForm, name: str) -> list[int]:
    """What the form was sent or began with, and what a browser that is refreshing it says is chosen there."""
    value = form[name].value()
    values = value if isinstance(value, list) else [value]
    numbers = [whole_number(str(text)) for text in [*values, *form.query.getlist(f"chosen-{name}")]]
    return [number for number in numbers if number][:MOST_CHOSEN]
