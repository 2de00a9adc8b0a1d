"""What showing a thing would give away, and to whom. The panel says it, and the action does just that.

The TV is public, so whatever goes on it is shown to everyone. A hidden person or place that everyone is shown is
revealed. Shown to only some, it stays hidden, and they get a glimpse: its handout, and nothing else of it.
"""

import hashlib
from dataclasses import dataclass, field

from campaigns.models import Member, Picture
from campaigns.viewer import Viewer
from characters.models import Character
from characters.queries.names import listed
from cities.models import Block, City, Neighborhood
from journal.models import Page, Showable, Showing
from journal.queries import picture_holders, pictures
from journal.queries.name_index import NameIndex
from journal.queries.showings import Shown
from rulebook.errors import RuleError
from screens.queries.handouts import name_when_shown
from screens.queries.on_show import Screens, onlooker

Place = City | Neighborhood | Block


@dataclass
class Reveal:
    to_everyone: bool
    basis: str = Showing.Basis.KNOWN
    sentences: list[str] = field(default_factory=list)
    """For the GM to read first. There are none if nothing secret is at stake."""
    opens: Page | Character | Place | None = None
    """What every player comes to know."""
    opens_map_of: City | None = None
    new_readers: list[Member] = field(default_factory=list)

    @property
    def digest(self) -> str:
        """The panel sends it back, so that nothing is revealed which it did not name."""
        if not self.sentences:
            return ""
        return hashlib.sha256(repr(self.sentences).encode()).hexdigest()[:16]


def reveal_of(viewer: Viewer, thing: Showable | None, screens: Screens) -> Reveal:
    """With no thing, it is of a picture that is yet to be sent."""
    left_out = [player for player in viewer.campaign.members.players() if player not in screens.phones]
    reveal = Reveal(to_everyone=screens.has_tv or not left_out)
    if not screens:
        return reveal
    if screens.has_tv and left_out:
        reveal.sentences.append(f"The TV is public, so {_names(left_out)} will see this too.")
    match thing:
        case None:
            reveal.basis = Showing.Basis.LOOSE
        case Picture():
            _of_picture(viewer, thing, screens, reveal)
        case Page():
            _of_page(thing, screens, reveal)
        case Character():
            _of_person(thing, screens, reveal)
        case _:
            _of_place(thing, screens, reveal)
    return reveal


def require_in_play(thing: Showable | None) -> None:
    if isinstance(thing, Character) and thing.status in (Character.Status.DRAFT, Character.Status.APPLICANT):
        raise RuleError(f"{thing} is not in play yet. Show them once they are approved or hired.")


def caption_for(viewer: Viewer, picture: Picture) -> str:
    """It names only what every player knows, and never the file."""
    known = NameIndex(onlooker(viewer))
    for city in City.objects.filter(campaign=viewer.campaign, map=picture, revealed=True):
        return f"{city.name}’s map"
    for key in pictures.things_that_show(viewer, picture.pk):
        thing = known.get(key)
        if thing and pictures.THINGS[thing.kind].objects.filter(pk=thing.pk, picture=picture).exists():
            return thing.name
    return ""


def what_stays_known(viewer: Viewer, shown: Shown) -> str:
    """For the GM: where players can still find a thing once its handout is taken back. Blank if they cannot."""
    if shown.kind == "page":
        page = Page.objects.without_text().get(pk=shown.thing_id)
        if page.audience != Page.Audience.PRIVATE:
            return f"It is still in their Journal, {page.read_by()}. Edit the page to make it private."
    elif shown.kind == "picture":
        if pictures.is_part_of_what_is_known(onlooker(viewer), shown.thing_id):
            return "They can still see it on the page that it belongs to."
    elif known := NameIndex(onlooker(viewer)).get(shown.key):
        return f"They still know {known.name}."
    return ""


def _of_picture(viewer: Viewer, picture: Picture, screens: Screens, reveal: Reveal) -> None:
    if pictures.is_part_of_what_is_known(onlooker(viewer), picture.pk):
        return
    if not picture_holders.is_held(viewer, picture.pk):
        reveal.basis = Showing.Basis.LOOSE
        return
    city = City.objects.filter(campaign=viewer.campaign, map=picture).first()
    if city and city.revealed and reveal.to_everyone:
        reveal.opens_map_of = city
        reveal.sentences.append(f"The map of {city} will no longer be secret. It is shown without its pins.")
        return
    reveal.basis = Showing.Basis.GLIMPSE
    who = _who(screens, reveal)
    if city and city.revealed:
        reveal.sentences.append(f"{who} will see the secret map of {city}, without its pins.")
    elif city:
        reveal.sentences.append(f"{who} will see the secret map of {city}, without its pins or the {city.noun}’s name.")
    else:
        reveal.sentences.append(f"{who} will see this secret picture, and nothing of what it belongs to.")
    if not reveal.to_everyone:
        reveal.sentences.append("The other players learn nothing.")


def _of_page(page: Page, screens: Screens, reveal: Reveal) -> None:
    if page.audience == Page.Audience.ALL:
        return
    readers = list(page.readers.all())
    if reveal.to_everyone:
        reveal.opens = page
    else:
        reveal.new_readers = [player for player in screens.phones if player not in [page.author, *readers]]
        if not reveal.new_readers:
            return
    if page.author.is_gm:
        reveal.sentences.append(f"This page is {page.read_by()}.")
    else:
        reveal.sentences.append(f"This is {page.author}’s own page, and it is {page.read_by()}.")
    who = "Every player"
    if reveal.new_readers:
        who = _names(reveal.new_readers)
    reveal.sentences.append(f"{who} will be able to read and edit it from now on, without its secret passages.")
    if not page.author.is_gm:
        reveal.sentences.append(f"{page.author} can see who reads it.")
    if not reveal.to_everyone:
        reveal.sentences.append("The other players learn nothing.")


def _of_person(person: Character, screens: Screens, reveal: Reveal) -> None:
    if not person.hidden:
        return
    name = f"the name {name_when_shown(person)}"
    if reveal.to_everyone:
        reveal.opens = person
        reveal.sentences.append(f"Every player will learn {name}, in place of “{person.public_name}”.")
        reveal.sentences.append("The public side of their page opens to all, with any home and ties that are on it.")
    else:
        reveal.basis = Showing.Basis.GLIMPSE
        reveal.sentences.append(f"{_who(screens, reveal)} will learn {name}, and keep the handout below.")
        reveal.sentences.append(
            f"The other players learn nothing. In fights, everyone still sees “{person.public_name}”."
        )


def _of_place(place: Place, screens: Screens, reveal: Reveal) -> None:
    news = _places_revealed_with(place)
    if not news:
        return
    if reveal.to_everyone:
        reveal.opens = place
        reveal.sentences.append(f"Every player will come to know {_names(news)}, and can read their public sides.")
        for city in news:
            if isinstance(city, City) and city.map_id and not city.map_is_secret:
                reveal.sentences.append(f"They will see the map of {city} too.")
    else:
        reveal.basis = Showing.Basis.GLIMPSE
        reveal.sentences.append(f"{_who(screens, reveal)} will learn of {place.name}, and keep the handout below.")
        reveal.sentences.append("The other players learn nothing. It stays off everyone’s list of places.")


def _places_revealed_with(place: Place) -> list[Place]:
    """Itself, those that it lies in, and those in them that are hidden only because these are."""
    levels: list[Place] = [place]
    if isinstance(levels[-1], Block):
        levels.append(levels[-1].neighborhood)
    if isinstance(levels[-1], Neighborhood):
        levels.append(levels[-1].city)
    if all(level.revealed for level in levels):
        return []
    city = levels[-1]
    assert isinstance(city, City)
    news: list[Place] = []
    if not city.revealed:
        news.append(city)
    for neighborhood in city.neighborhoods.prefetch_related("blocks"):
        if not (neighborhood.revealed or neighborhood in levels):
            continue
        if not (neighborhood.revealed and city.revealed):
            news.append(neighborhood)
        for block in neighborhood.blocks.all():
            if (block.revealed or block in levels) and not block.is_known:
                news.append(block)
    return news


def _who(screens: Screens, reveal: Reveal) -> str:
    if reveal.to_everyone:
        return "Every player"
    return _names(list(screens.phones))


def _names(named: list[Member] | list[Place]) -> str:
    return listed([each.name for each in named])
