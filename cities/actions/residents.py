"""Giving people a home, and keeping it secret or not."""

from campaigns.log.action import GM, Action, Audience
from characters.actions import npcs
from characters.models import Character
from characters.queries.audiences import openly
from cities.models import Block, Home
from rulebook.errors import RuleError


def _audience(home: Home) -> Audience:
    if home.secret or not home.block.is_known:
        return GM
    return openly(home.character)


def _tell_of(action: Action, home: Home) -> None:
    lives = "secretly lives" if home.secret else "lives"
    text = f"{home.character} {lives} at {home.block}."
    if not home.secret:
        action.mark_as_reveal()
    action.tell("people", text, _audience(home), about=[home.character, home.block])


def move_in(action: Action, character: Character, block: Block, secret: bool = False) -> None:
    home = Home.objects.filter(character=character).first() or Home(campaign=action.campaign)
    if (home.block_id, home.secret) == (block.pk, secret):
        raise RuleError(f"{character} already lives at {block}.")
    home.character, home.block, home.secret = character, block, secret
    home.save()
    _tell_of(action, home)


def move_out(action: Action, character: Character) -> None:
    home = _home_of(character)
    text = f"{character} no longer lives at {home.block}."
    action.tell("people", text, _audience(home), about=[character, home.block])
    home.delete()


def set_home_secret(action: Action, character: Character, secret: bool) -> None:
    home = _home_of(character)
    if home.secret == secret:
        raise RuleError(f"{character}'s home is already {'secret' if secret else 'public'}.")
    home.secret = secret
    home.save(update_fields=["secret"])
    _tell_of(action, home)


def reveal_at(action: Action, character: Character, block: Block) -> None:
    """Let the players find someone at this block, whether it was the person or their home that was secret."""
    home = _home_of(character)
    if home.block_id != block.pk:
        raise RuleError(f"{character} has moved to {home.block}.")
    if not character.hidden and not home.secret:
        raise RuleError(f"{character} is already known to the players.")
    if character.hidden:
        npcs.set_hidden(action, character, hidden=False)
    if home.secret:
        set_home_secret(action, character, secret=False)


def _home_of(character: Character) -> Home:
    home = Home.objects.filter(character=character).select_related("block__neighborhood__city").first()
    if not home:
        raise RuleError(f"{character} has no home.")
    home.character = character
    return home
