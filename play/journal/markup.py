"""A page's text: its secret passages and links, as stored, as edited and as shown.

A link is typed as `[[Name]]` and stored as `[[kind:id=Name]]`, so it survives a rename. `!` stands for `=` if
players did not know the thing when it was linked. The stored name is used only once the thing is gone.
"""

import re

from django.utils.crypto import salted_hmac
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from play.journal.things import Things

# Anything that looks like an opening fence counts as one: a slip must hide too much, never too little.
OPENS = re.compile(r"::+\s*secret", re.IGNORECASE)
CLOSES = re.compile(r"\s*:::\s*")
STORED = re.compile(r"\[\[([a-z]+:[0-9]+)([=!])([^\[\]\n]*)\]\]")
TYPED = re.compile(r"\[\[([^\[\]\n]{1,200})\]\]")
UNKNOWN = "(unknown)"


def pieces(text: str) -> list[str]:
    """The lines of a text, but each secret passage, with any inside it, as one piece, closed if it was left open."""
    found: list[str] = []
    depth = 0
    for line in text.split("\n") if text else []:
        if depth:
            found[-1] += f"\n{line}"
        else:
            found.append(line)
        depth += is_secret(line) - bool(depth and CLOSES.fullmatch(line))
    if depth:
        found[-1] += "\n:::" * depth
    return found


def is_secret(piece: str) -> bool:
    return bool(OPENS.search(piece))


def public(text: str) -> str:
    """What players may be sent: no secret passage, and no name that was a secret when it was linked."""
    kept = "\n".join(piece for piece in pieces(text) if not is_secret(piece))
    return STORED.sub(lambda link: f"[[{link[1]}!]]" if link[2] == "!" else link[0], kept)


def _token(key: str, name: str, is_public: bool) -> str:
    return f"[[{key}{'=' if is_public else '!'}{re.sub(r'[][|]', '', name)}]]"


def stored(typed: str, things: Things, current: str = "", was: str = "") -> str:
    """Tie each link to a thing. One that the page's `current` text has already keeps its target and its secrecy."""
    kept = {_editable(link, things): link[0] for link in STORED.finditer(current)}

    def tie(link: re.Match[str]) -> str:
        if link[0] in kept:
            return kept[link[0]]
        if thing := things.named(link[1]):
            return _token(thing.key, thing.name, thing.is_public)
        if link[0] in was and link[0] not in current:  # Renamed while the editor was open, and perhaps a secret.
            return _token("gone:0", link[1], is_public=False)
        return link[1] if STORED.fullmatch(link[0]) else link[0]

    return TYPED.sub(tie, typed)


def _lost_name(link: re.Match[str], things: Things) -> str:
    return link[3] if link[3] and (link[2] == "=" or things.viewer.is_gm) else UNKNOWN


def _name(link: re.Match[str], things: Things) -> str:
    return things.by_key[link[1]].name if link[1] in things.by_key else _lost_name(link, things)


def _editable(link: re.Match[str], things: Things) -> str:
    name = _name(link, things)
    if name == UNKNOWN:  # A mark that tells it from other unknowns, and says nothing of what it is.
        name = f"unknown {salted_hmac('journal link', link[1]).hexdigest()[:4]}"
    return f"[[{name}]]"


def editable(text: str, things: Things) -> str:
    """With today's names in its links."""
    return STORED.sub(lambda link: _editable(link, things), text)


def plain(text: str, things: Things) -> str:
    """What search looks through."""
    return STORED.sub(lambda link: _name(link, things), text)


def _link(state: StateInline, silent: bool) -> bool:
    match = STORED.match(state.src, state.pos) or TYPED.match(state.src, state.pos)
    if not match:
        return False
    if not silent:
        things: Things = state.env["things"]
        is_stored = match.re is STORED
        thing = things.by_key.get(match[1]) if is_stored else things.named(match[1])
        unlinked = escape(_lost_name(match, things) if is_stored else match[0])
        state.push("html_inline", "", 0).content = (
            format_html('<a href="{}">{}</a>', things.url(thing), thing.name) if thing else unlinked
        )
    state.pos = match.end()
    return True


# This preset escapes raw HTML and refuses script links. Images are off: no page may ask another host for anything.
_markdown = MarkdownIt("js-default", {"breaks": True}).disable("image")
_markdown.inline.ruler.before("link", "journal_link", _link)


def _html(text: str, things: Things) -> str:
    env = {"things": things}
    tokens = _markdown.parse(text, env)
    for token in tokens:
        if token.type in ("heading_open", "heading_close") and token.tag == "h1":
            token.tag = "h2"  # The page's title is its first heading.
        token.attrs.pop("style", None)
        for one in (token, *(token.children or ())):
            if one.type in ("code_inline", "code_block", "fence"):
                one.content = editable(one.content, things)
    return str(_markdown.renderer.render(tokens, _markdown.options, env))


def shown(text: str, things: Things) -> SafeString:
    html = ""
    run: list[str] = []
    for piece in pieces(text):
        if is_secret(piece):
            opening, *lines, _ = piece.split("\n")
            inside = _html("\n".join([OPENS.sub("", opening), *lines]), things)
            html += f'{_html(chr(10).join(run), things)}<div class="hook"><span class="tag">secret</span>{inside}</div>'
            run = []
        else:
            run.append(piece)
    return mark_safe(html + _html("\n".join(run), things))
