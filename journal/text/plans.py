"""The tick boxes in an evening's plan: which there are, ticking one, and what is left for next time."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it.tree import SyntaxTreeNode

from journal.text import markdown

_BOX = re.compile(r"(?P<before>[-+*>.)0-9 \t]*)\[(?P<mark>[ xX])\][ \t]+(?P<words>\S.*)")
_LAST_MARKER = re.compile(r"(?:[-+*]|[0-9]+[.)])[ \t]+$")
_FIRST_MARKER = re.compile(r"(?:[-+*]|[0-9]+[.)]) +")
_OPENING_MARKS = re.compile(r"^(?:[ \t>]|(?:#{1,6}|[-+*]|\[[ xX]\])(?:[ \t]|$)|\[![^\]]*\][+-]?)+")
_SECRET_MARKS = re.compile(r"%%+|<!--|-->|:::+(?: *secret)?", re.IGNORECASE)
_FOOTNOTE_MARK = re.compile(r"\[\^([^\[\]\s]+)\]")
_END_OF_A_PASSAGE = re.compile(r":::+|%%|-->")


@dataclass(frozen=True)
class Box:
    key: str
    """Means this line alone. After an edit that leaves any doubt, it means none."""
    line_number: int
    column: int
    """Of the mark between its brackets."""
    is_ticked: bool
    words: str


class Plan:
    """A stored plan. One that is too intricate to lay out has no boxes."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.lines = split_lines(text)
        try:
            self._blocks = SyntaxTreeNode(markdown.parse(text, markdown.Allowance(len(text)))).children
        except markdown.TooIntricate:
            self._blocks = []

    def boxes(self) -> list[Box]:
        found: list[tuple[str, int, re.Match[str]]] = []
        for headings, block in self._blocks_under_headings():
            above = [self.lines[_first_line(heading)] for heading in headings]
            found += self._boxes_in(block, above)
        times_written = Counter(identity for identity, _, _ in found)
        whole_plan = _digest([_without_box(line) for line in self.lines])
        boxes = []
        for identity, number, box in found:
            if times_written[identity] > 1:  # Only its place tells it from its twin, and any edit may have moved it.
                identity = _digest([whole_plan, str(number)])
            boxes.append(Box(identity, number, box.start("mark"), box["mark"] != " ", box["words"].strip()))
        return boxes

    def with_ticks(self, is_ticked_by_key: dict[str, bool]) -> str:
        lines = list(self.lines)
        for box in self.boxes():
            if box.key in is_ticked_by_key:
                line = lines[box.line_number]
                mark = "x" if is_ticked_by_key[box.key] else " "
                lines[box.line_number] = line[: box.column] + mark + line[box.column + 1 :]
        return "\n".join(lines)

    def with_line(self, words: str) -> str:
        """With one more unticked line, at the end."""
        text = self.text.rstrip()
        if not text:
            return f"- [ ] {words}"
        if not self._blocks or self._blocks[-1].type != "bullet_list":
            return f"{text}\n\n- [ ] {words}"
        last_list = self._blocks[-1]
        if any(map(self._box_of, last_list.children)):
            return f"{text}\n{last_list.markup} [ ] {words}"
        # A list without boxes is there to be rolled on. Only another bullet begins another list.
        bullet = "*" if last_list.markup == "-" else "-"
        return f"{text}\n\n{bullet} [ ] {words}"

    def unticked(self) -> str:
        """Each unticked line with all that is nested in it, under its headings. If in doubt, the whole plan."""
        if not self._blocks:
            return self.text
        parts = []
        written: list[SyntaxTreeNode] = []
        for headings, block in self._blocks_under_headings():
            if left := self._unticked_in(block):
                parts += ["\n".join(self._lines_of(heading)) for heading in headings if heading not in written]
                written += headings
                parts.append("\n".join(left))
        return self._with_footnotes("\n\n".join(parts))

    def _with_footnotes(self, text: str) -> str:
        """The text, and then each footnote of the plan that it refers to, by itself or through another footnote."""
        footnotes = [block for block in self._blocks if block.type == "footnote_reference"]
        while True:
            labels = set(_FOOTNOTE_MARK.findall(text.casefold()))
            wanted = [footnote for footnote in footnotes if footnote.meta["label"].casefold() in labels]
            if not wanted:
                return text
            for footnote in wanted:
                footnotes.remove(footnote)
                text += "\n\n" + "\n".join(self._lines_of(footnote))

    def _blocks_under_headings(self) -> Iterator[tuple[list[SyntaxTreeNode], SyntaxTreeNode]]:
        headings: list[SyntaxTreeNode] = []
        for block in self._blocks:
            if block.type == "heading":
                headings = [*(heading for heading in headings if heading.tag < block.tag), block]
            else:
                yield headings, block

    def _box_of(self, node: SyntaxTreeNode) -> re.Match[str] | None:
        if node.type != "list_item" or "task-list-item" not in str(node.attrs.get("class")):
            return None
        return _BOX.match(self.lines[_first_line(node)])

    def _boxes_in(self, node: SyntaxTreeNode, above: list[str]) -> Iterator[tuple[str, int, re.Match[str]]]:
        """A line is known by its words, and by those of the headings and the lines that it stands under."""
        if node.type == "list_item":
            above = [*above, _without_box(self.lines[_first_line(node)])]
        if box := self._box_of(node):
            yield _digest(above), _first_line(node), box
        for child in node.children:
            yield from self._boxes_in(child, above)

    def _unticked_in(self, node: SyntaxTreeNode) -> list[str]:
        box = self._box_of(node)
        if box and box["mark"] == " ":
            return self._moved_to_the_margin(node, box)
        left = [line for child in node.children for line in self._unticked_in(child)]
        if left and node.type == "list_item" and not box and node.children[0].type == "paragraph":
            return self._under_plain_item(node, left)
        return left

    def _moved_to_the_margin(self, item: SyntaxTreeNode, box: re.Match[str]) -> list[str]:
        indent = len(_LAST_MARKER.sub("", box["before"]).expandtabs(4))
        first, *nested = (line.expandtabs(4) for line in self._lines_of(item))
        if nested and _END_OF_A_PASSAGE.fullmatch(nested[-1]):
            nested.pop()
        return [first[indent:], *(line[:indent].lstrip(" >") + line[indent:] for line in nested)]

    def _under_plain_item(self, item: SyntaxTreeNode, left: list[str]) -> list[str]:
        """A line without a box says what those under it are about, as a heading does."""
        words = _FIRST_MARKER.sub("", self.lines[_first_line(item)].expandtabs(4).lstrip(" >"), count=1)
        if left[0][0].isdigit():  # Only a list that begins at 1 may follow words directly.
            left = ["", *left]
        return [f"- {words}", *(f"  {line}".rstrip() for line in left)]

    def _lines_of(self, node: SyntaxTreeNode) -> list[str]:
        assert node.map
        lines = self.lines[node.map[0] : node.map[1]]
        while not lines[-1].strip(" \t>"):
            lines.pop()
        return lines


def split_lines(text: str) -> list[str]:
    """As the Markdown parser counts them."""
    return re.split(r"\r\n|\r|\n", text)


def as_a_line(text: str) -> str:
    """The first words of any text, without the marks that would make them a heading, a list or a secret passage."""
    for line in _SECRET_MARKS.sub("", text).splitlines():
        if words := " ".join(_OPENING_MARKS.sub("", line).split()):
            return words
    return ""


def _first_line(node: SyntaxTreeNode) -> int:
    assert node.map
    return node.map[0]


def _without_box(line: str) -> str:
    if box := _BOX.match(line):
        return box["words"].strip()
    return line.strip()


def _digest(lines: list[str]) -> str:
    return hashlib.blake2s("\n".join(lines).encode(), digest_size=8).hexdigest()
