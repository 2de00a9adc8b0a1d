"""Texts that are hard to parse, diff or merge, each as long as a page may be."""

import random
from collections.abc import Iterable
from itertools import count, repeat

from journal.models import LONGEST_PAGE

LENGTH = LONGEST_PAGE - 100  # With room for an edit.
WORDS = "the a of and to road mill salt tide ship judge rain inn coin night came went found said old grey far under"

REPEATED = {
    "colons": ":",
    "spaces after colons": "::" + " " * 998,
    "brackets": "[",
    "bracket pairs": "[a]",
    "open links": "[[a",
    "open addresses": "[a](",
    "open titles": '[a](b "',
    "brackets around words": "[a ",
    "web links": "[a](http://b.example) ",
    "autolinks": "<http://b.example> ",
    "notes as links": "[a](b.md",
    "pictures": "![",
    "angle brackets": "<",
    "ampersands": "&",
    "entities": "&amp;",
    "backslashes": "\\",
    "backticks": "` `` ",
    "stars": "*a ",
    "mixed emphasis": "*_a",
    "tildes": "~~a ",
    "percent signs": "%",
    "comments": "%%a%% b ",
    "comments on lines": "%%a%%\nb\n",
    "comments of two lines": "%%\n%%a",
    "open HTML comments": "<!--",
    "HTML comments": "<!--a-->b",
    "secret blocks": ":::secret\na\n:::\nb\n",
    "nested secrets": ":::secret\n",
    "fields": "a:: secret\n",
    "secret callouts": "> [!secret]\n\na\n",
    "callouts": "> [!note] a\n\n",
    "code fences": "```\n",
    "quotes in quotes": ">",
    "lazy quotes": "> a\nb\n",
    "deep quotes": ">" * 20 + "a\n",
    "lists in lists": "- ",
    "deep lists": "- " * 10 + "a\n",
    "list items": "- a\n",
    "loose list items": "- an item of the list\n\n",
    "tick boxes": "- [ ] a\n",
    "headings": "# a\n",
    "rules": "---\n",
    "open definitions": "[a\n",
    "definitions": "[a]: b\n",
    "short lines": "a\n",
    "blank lines": "\n" * 99 + "a",
    "one word": "a ",
    "table rules": "|-",
    "small tables": "a|b\n-|-\n\n",
    "line breaks": "<br>",
    "links": "[[Jane]]",
    "links to a hidden NPC": "[[Vesk]] ",
    "curly quotes": "’",
    "combining accents": "\u0301\u0316",
    "ligatures": "\ufdfa",
    "Chinese": "道可道非常",
}


def _filled(pieces: Iterable[str]) -> str:
    text = ""
    for piece in pieces:
        text += piece
        if len(text) >= LENGTH:
            break
    return text[:LENGTH]


def prose() -> str:
    chance = random.Random(1)
    words = WORDS.split()
    return _filled(" ".join(chance.choices(words, k=80)).capitalize() + ".\n\n" for _ in count())


def hard_texts() -> dict[str, str]:
    chance = random.Random(1)
    return {name: _filled(repeat(piece)) for name, piece in REPEATED.items()} | {
        "numbered lines": _filled(f"{number}\n" for number in count()),
        "tags": _filled(f"#a{number} " for number in count()),
        "brackets in front matter": _filled(
            ["---\naliases: ", "[" * 4000, "\ntags: [", "a," * 2000, "\n---\n", prose()]
        ),
        "links to nowhere": _filled(f"[[{number}]]" for number in count()),
        "labelled links": _filled(f"[[Vesk|{number}]]" for number in count()),
        "links to headings": _filled(f"[[#{number}]]" for number in count()),
        "numbered comments": _filled(f"%%{number}%%a" for number in count()),
        "backticks of every length": _filled("`" * number + "a" for number in count(1)),
        "nested brackets": "[" * (LENGTH // 2) + "]" * (LENGTH // 2),
        "a wide table": _filled(["|a" * 2000, "\n", "|-" * 2000, *repeat("\na", LENGTH)]),
        "a long table": _filled(["a|b|c\n-|-|-\n", *repeat("1|2|3\n", LENGTH)]),
        "one definition, used often": _filled([f"[a]: {'b' * 8000}\n\n", *repeat("[a] ", LENGTH)]),
        "a long paragraph of marks": _filled(["word " * 2000, *repeat("]", LENGTH)]),
        "a table that is just laid out": _filled(["a|b|c\n-|-|-\n", "1|2|3\n" * 3750, "\n", *repeat("word ", LENGTH)]),
        "tick boxes that are just laid out": _filled(["- [ ] a\n" * 3900, "\n", *repeat("word ", LENGTH)]),
        "headings that are just laid out": _filled(["# a\n" * 9750, *repeat("word ", LENGTH)]),
        "a list in bold": _filled(repeat("- an item, **bold**\n")),
        "random marks": _filled(chance.choice("*_[]()`>-#|\n a") for _ in count()),
    }
