"""Pickers of characters. A campaign may have thousands of NPCs, so a picker lists a few and searches for the rest."""

from campaigns.text.alphabet import NameOrder, name_order
from campaigns.web.fields import CampaignForm, Pick, Search, whole_number
from characters.models import Character
from characters.models.people import CharacterQuerySet

NPCS_LISTED = 12
MOST_FOUND = 8
MOST_CHOSEN = 200
LONGEST_SEARCH = 70


def shortlist(form: CampaignForm, name: str, candidates: CharacterQuerySet) -> list[Character]:
    """Those of the candidates that the picker called `name` should offer, the party first and then by name.

    They are the party and its retainers, the newest NPCs, whoever is chosen, and whoever its search finds. If that
    leaves any out, the picker gets a search box. Any candidate can be chosen, listed or not.
    """
    candidates = candidates.order_by()
    if "everyone" in form.search:  # For a browser without scripts.
        return _in_order(list(candidates))
    listed = [*candidates.filter(is_npc=False), *candidates.filter(service__campaign=form.viewer.campaign)]
    newest = list(candidates.filter(is_npc=True, service=None).order_by("-pk")[: NPCS_LISTED + 1])
    if len(newest) <= NPCS_LISTED:
        return _in_order(listed + newest)
    field = form.fields[name]
    assert isinstance(field, Pick)
    field.search = _search(candidates, form.search.get(f"find-{name}", ""))
    chosen = candidates.filter(pk__in=_chosen_ids(form, name))
    return _in_order([*listed, *newest[:NPCS_LISTED], *chosen, *field.search.found])


def _search(candidates: CharacterQuerySet, text: str) -> Search:
    words = text[:LONGEST_SEARCH].replace("\0", "").split()
    if not words:
        return Search("", found=[], has_more=False)
    for word in words:
        candidates = candidates.with_in_name(word)
    found = list(candidates.order_by(NameOrder("name"), "pk")[: MOST_FOUND + 1])
    return Search(text, found=found[:MOST_FOUND], has_more=len(found) > MOST_FOUND)


def _chosen_ids(form: CampaignForm, name: str) -> list[int]:
    """What the form was sent or began with, and what a browser that is refreshing it says is chosen there."""
    value = form[name].value()
    values = value if isinstance(value, list) else [value]
    numbers = [whole_number(str(text)) for text in [*values, *form.search.getlist(f"chosen-{name}")]]
    return [number for number in numbers if number][:MOST_CHOSEN]


def _in_order(characters: list[Character]) -> list[Character]:
    return sorted(set(characters), key=lambda character: (character.is_npc, name_order(character.name), character.pk))
