"""The GM puts something on phones and the TV, and takes it down. A player marks it as read."""

from django.db import transaction

from campaigns.log.action import GM, Action, Audience
from campaigns.models import Member
from campaigns.viewer import Viewer
from characters.actions import npcs
from characters.models import Character
from cities.actions import maps, places
from journal.models import Page, Showable, Showing
from journal.models.showings import kind_of
from journal.queries import showings
from journal.queries.name_index import NameIndex
from journal.queries.showings import Shown
from rulebook.errors import RuleError
from screens.queries import on_show, reveals
from screens.queries.on_show import Screens
from screens.queries.reveals import Reveal

NOUNS = {"picture": "a picture", "page": "a page", "character": "someone"}
MAY_HIDE = {"people", "city", "world", "notes"}
"""The kinds of line that tell of hiding something."""


def show(action: Action, thing: Showable, screens: Screens, agreed: str = "", caption: str = "") -> Showing:
    """`agreed` is the digest of the `Reveal` that the GM has read."""
    if not screens:
        raise RuleError("Choose a phone or the TV.", "phones")
    reveals.require_in_play(thing)
    reveal = reveals.reveal_of(action, thing, screens)
    if reveal.sentences and reveal.digest != agreed:
        raise RuleError("Nothing was shown. Read what this now reveals, then tap Show again.")
    action.mark_as_reveal()
    showing = _put_on(action, screens, basis=reveal.basis, caption=caption, **{kind_of(thing): thing})
    action.tell("shown", f"On show: {caption or thing}. {screens}.", GM, about=[thing])
    _open_up(action, thing, reveal)
    _tell_players(action, thing, screens, reveal)
    return showing


def take_down(action: Action, pk: int) -> None:
    """It stays in the players' Story."""
    for up in on_show.on_show(action):
        if up.shown.pk == pk:
            _put_on(action, up.screens)
            action.tell("shown", f"Taken down: {on_show.title_of(action, up.shown)}.", GM)
            return
    raise RuleError("That is no longer on show.")


def take_back(action: Action, showing: Showing) -> None:
    """Off the screens and out of Story, however often it was shown. What it revealed stays known."""
    shown = next(shown for shown in showings.every_showing(action) if shown.pk == showing.pk)
    if not shown.kind:
        raise RuleError("That has been taken back already.")
    action.tell("shown", f"Taken out of the players’ Story: {on_show.title_of(action, shown)}.", GM)
    Showing.objects.filter(campaign=action.campaign, **{shown.kind: shown.thing_id}).update(**{shown.kind: None})
    if what_stays := reveals.what_stays_known(action, shown):
        action.tell("shown", what_stays, GM)


def follow_secrecy(action: Action) -> None:
    """Runs as each action ends. What was hidden is taken down, so that revealing it later does not put it up again.
    And a glimpse of what is now revealed lasts only for as long as that is known."""
    may_matter = action.event.is_reveal or any(line.kind in MAY_HIDE for line, _ in action.lines)
    if not (may_matter and Showing.exists_in(action.campaign)):
        return
    for up in on_show.put_up(action):
        if dark := on_show.gone_dark(action, up):
            _put_on(action, dark)
    if action.event.is_reveal:
        known = NameIndex(on_show.onlooker(action))
        glimpses = [shown for shown in showings.every_showing(action) if shown.basis == Showing.Basis.GLIMPSE]
        revealed = [shown.pk for shown in glimpses if shown.kind not in ("", "picture") and known.get(shown.key)]
        Showing.objects.filter(pk__in=revealed).update(basis=Showing.Basis.KNOWN)


def mark_read(viewer: Viewer, shown: Shown) -> None:
    """It is no action: the seat remembers it, so the log, Undo and every cached page are left as they were."""
    with transaction.atomic():
        viewer.campaign.lock()
        seat = Member.objects.get(pk=viewer.member.pk)
        seat.handouts_read = sorted({*seat.handouts_read, shown.number})
        seat.save(update_fields=["handouts_read"])


def put_away(viewer: Viewer, shown: Shown) -> None:
    """Off this player's phone, and still marked as new in their Story."""
    Member.objects.filter(pk=viewer.member.pk).update(handout_put_away=shown.number)


def _put_on(action: Action, screens: Screens, **values: object) -> Showing:
    showing = Showing.objects.create(
        campaign=action.campaign, number=action.event.number, day=action.today, on_tv=screens.has_tv, **values
    )
    showing.phones.add(*screens.phones)
    return showing


def _open_up(action: Action, thing: Showable, reveal: Reveal) -> None:
    if reveal.opens_map_of:
        maps.set_map_secrecy(action, reveal.opens_map_of, is_secret=False)
    elif isinstance(thing, Page):
        _share(action, thing, reveal)
    elif isinstance(reveal.opens, Character):
        npcs.set_hidden(action, reveal.opens, hidden=False)
    elif isinstance(reveal.opens, places.Place):
        places.set_revealed(action, reveal.opens, revealed=True)


def _share(action: Action, page: Page, reveal: Reveal) -> None:
    if reveal.opens:
        page.audience = Page.Audience.ALL
        page.readers.clear()
    elif reveal.new_readers:
        page.audience = Page.Audience.CHOSEN
        page.readers.add(*reveal.new_readers)
    else:
        return
    page.save(update_fields=["audience"])
    action.tell("shown", f"It is now {page.read_by()}.", GM)


def _tell_players(action: Action, thing: Showable, screens: Screens, reveal: Reveal) -> None:
    """Their lines name nothing, since a line outlasts the hiding of its thing."""
    noun = NOUNS.get(kind_of(thing), "a place")
    if reveal.to_everyone:
        action.tell("shown", f"The party is shown {noun}.", Audience(gm=False, players=True), about=[thing])
        return
    for player in screens.phones:
        action.tell("shown", f"You are shown {noun}.", Audience(gm=False, player_id=player.pk), about=[thing])
