"""Markdown as Obsidian writes it, parsed within an allowance of work."""

import re
from collections.abc import Sequence
from typing import Any

from django.utils.html import format_html
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from campaigns.text import passages
from journal.text import pasted
from journal.text.highlights import highlights

STEPS = 20_000
"""For a text of any length. A step is about what the parser spends on one mark within a line, or on one tag."""
CHARACTERS_FOR_A_STEP = 2
"""A long page gets more steps, enough for an ordinary note but not for one that is all marks."""
CELL_STEPS = 3
DEEPEST = 24

# What costs more than its step, with the steps that it adds.
_COSTLY = {"\n": 1, "[": 1, "*": 1, "_": 1, "~": 1, "&": 1, "<": 1, "](": 8, "]:": 8, "[!": 6, "] ": 8, "# ": 4}
_COSTLY |= {"==": 3, "[^": 2}
_AUTOLINK = re.compile(r"<[^\s<>:@]*+[:@]")
_SCANNED_IN_A_STEP = 20
_PLAIN = re.compile(r"[^\n\\`*_~\[\]<&]+")
_CALLOUT = re.compile(r"\[!([^\[\]\n|]{1,40})(?:\|[^\[\]\n]*)?\]([+-]?)[ \t]*(.*)\n?")
_LINE_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_TABLE_RULE = re.compile(r"^(?=.*\|)(?=.*-)[ \t>|:-]++\n(?>(?:.+\n?)*)", re.MULTILINE)


class TooIntricate(Exception):
    """The text has so many marks that parsing it would hold up the table."""


class Allowance:
    """The steps that parsing one page may still take."""

    def __init__(self, characters: int) -> None:
        self.steps = max(STEPS, characters // CHARACTERS_FOR_A_STEP)

    def spend(self, steps: int, depth: int = 0) -> None:
        self.steps -= steps
        if self.steps < 0 or depth > DEEPEST:
            raise TooIntricate


def parse(text: str, allowance: Allowance) -> list[Token]:
    text = pasted.as_typed(text)
    allowance.spend(_steps_to_expect(text))
    tokens = _markdown.parse(text, {"allowance": allowance, "tokens paid for": 0})
    for token in tokens:
        for part in token.children or ():
            if part.type == "link_open":  # One long address that is defined once can be used thousands of times.
                allowance.spend(4 + len(f"{part.attrs}") // _SCANNED_IN_A_STEP)
    return tokens


def render(tokens: list[Token]) -> str:
    return str(_markdown.renderer.render(tokens, _markdown.options, {}))


def _steps_to_expect(text: str) -> int:
    """For the work that the parser does between one counted step and the next."""
    steps = 20 + sum(text.count(mark) * cost for mark, cost in _COSTLY.items())
    steps += 24 * len(_AUTOLINK.findall(text))
    for table in _TABLE_RULE.findall(text):  # Short rows are filled up, so a small text can make a vast table.
        columns = table.partition("\n")[0].strip(" |").count("|") + 1
        steps += CELL_STEPS * columns * table.count("\n")
    for mark in ("](", "[^"):  # From each of these, the parser may read on to the next space.
        if mark in text:
            steps += sum(word.count(mark) * len(word) for word in text.split()) // _SCANNED_IN_A_STEP
    return steps


def _count_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A rule that matches nothing. It is there to charge for each block that the parser tries."""
    new_tokens = len(state.tokens) - state.env["tokens paid for"]
    state.env["allowance"].spend(1 + new_tokens + state.level // 4, state.level)
    state.env["tokens paid for"] = len(state.tokens)
    return False


def _count_inline(state: StateInline, silent: bool) -> bool:
    """It also takes plain words. The parser's own rule stops at each colon or hyphen, which mean nothing here."""
    state.env["allowance"].spend(1, state.level)
    found = _PLAIN.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _line_break(state: StateInline, silent: bool) -> bool:
    found = _LINE_BREAK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("hardbreak", "br", 0)
    state.pos = found.end()
    return True


def _callouts(state: StateCore) -> None:
    """The parser's own alerts have five fixed kinds, no titles and no folding."""
    tokens: list[Token] = []
    quotes: list[Token] = []
    for token in state.tokens:
        if token.type == "blockquote_open":
            quotes.append(token)
        elif token.type == "blockquote_close":
            token.tag = quotes.pop().tag
        elif token.type == "inline" and quotes and tokens[-2] is quotes[-1]:
            found = _CALLOUT.match(token.content)
            if found and tokens[-1].tag == "p":
                paragraph_open = tokens.pop()
                tokens += [*_open_callout(quotes[-1], *found.groups()), paragraph_open]
                token.content = token.content[found.end() :]
        tokens.append(token)
    state.tokens[:] = tokens


def _open_callout(quote: Token, kind: str, fold_sign: str, title: str) -> list[Token]:
    """Turns the quote into a callout, and returns its title."""
    if fold_sign:
        quote.tag = "details"
        title_tag = "summary"
    else:
        quote.tag = "div"
        title_tag = "p"
    quote.attrs = {"class": "callout", "data-callout": kind.strip().lower()}
    if fold_sign == "+":
        quote.attrs["open"] = ""
    if not title and not fold_sign and passages.CALLOUT.match(f"[!{kind}"):
        return []  # The passage around it is labelled already.
    return [
        Token("callout_title_open", title_tag, 1, attrs={"class": "callout-title"}),
        Token("inline", "", 0, content=title or kind.strip().capitalize(), children=[]),
        Token("callout_title_close", title_tag, -1),
    ]


def _front_matter(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    html = '<details class="front-matter"><summary>Properties</summary><pre>{}</pre></details>'
    return format_html(html, tokens[index].content)


def _footnote_mark(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    return format_html("<sup>[{}]</sup>", tokens[index].meta["label"])


def _footnote_open(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    return format_html('<div class="footnote"><sup>[{}]</sup><div>', tokens[index].meta["label"])


def _footnote_close(renderer: Any, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
    return "</div></div>"


# This preset escapes raw HTML and refuses script links. Images are off: no page may ask another host for anything.
_markdown = MarkdownIt("js-default", {"breaks": True}).disable("image")
_markdown.use(front_matter_plugin).use(tasklists_plugin, label=True)
_markdown.add_render_rule("front_matter", _front_matter)
# A text is parsed in stretches, between its secret passages. So a footnote keeps its label and its place.
_markdown.use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
_markdown.add_render_rule("footnote_ref", _footnote_mark)
_markdown.add_render_rule("footnote_reference_open", _footnote_open)
_markdown.add_render_rule("footnote_reference_close", _footnote_close)
_markdown.core.ruler.before("text_join", "highlights", highlights)
_markdown.core.ruler.after("block", "callouts", _callouts)
_markdown.inline.ruler.before("autolink", "line_break", _line_break)
_markdown.inline.ruler.before("text", "count", _count_inline)
_markdown.block.ruler.before("table", "count", _count_block, {"alt": ["paragraph", "reference", "blockquote", "list"]})
