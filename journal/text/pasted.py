"""Takes back what a word processor does to the marks of a list or table. Every character keeps its place."""

import re

_SPACES = "\u00a0\u202f"
_DASHES = "–—−‑"
_AS_TYPED = str.maketrans(dict.fromkeys(_SPACES, " ") | dict.fromkeys(_DASHES, "-"))
# Not before a tick box, which is found in the stored text.
_AFTER_A_MARK = re.compile(rf"^[ \t>]*+(?:[-+*]|[0-9]{{1,9}}[.)]|#{{1,6}})[{_SPACES}](?!\s*+\[.\])", re.MULTILINE)
_LINES_WITH_PIPES = re.compile(r"^([^|\n]*+\|.*+\n)([^|\n]*+\|.*+)((?>(?:\n[^|\n]*+\|.*+)*))", re.MULTILINE)
_RULE = re.compile(rf"[\s>|:{_DASHES}-]++")


def as_typed(text: str) -> str:
    """With plain spaces after the marks of items and headings, and plain hyphens under a table's header."""
    if text.isascii():
        return text
    text = _AFTER_A_MARK.sub(lambda found: found[0].translate(_AS_TYPED), text)
    return _LINES_WITH_PIPES.sub(_with_a_plain_rule, text)


def _with_a_plain_rule(table: re.Match[str]) -> str:
    header, rule, rows = table.groups()
    if _RULE.fullmatch(rule):
        rule = rule.translate(_AS_TYPED)
    return header + rule + rows
