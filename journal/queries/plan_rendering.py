"""A plan as HTML: a long text whose tick boxes work, and whose links have their buttons beside them."""

from collections.abc import Callable
from dataclasses import dataclass

from markdown_it.token import Token
from markupsafe import Markup

from campaigns.viewer import Viewer
from journal.models import Evening
from journal.queries.listing import NamedThing
from journal.queries.prose import reader_for
from journal.queries.rendering import MarkedLink, ReadableText, Renderer, Roller
from journal.text import links
from journal.text.plans import Box, Plan, split_lines
from journal.text.tables import Source

TickBox = Callable[[Box, str], str]
"""Draws a box. Its last argument is the line's words."""
LinkButton = Callable[[NamedThing, bool], str]
"""Draws the button for what is linked, if that has one. Its last argument says that the line has several."""
_LINE = Markup('<div class="plan-line"><div class="plan-words">')
_LINE_WITH_A_BOX = Markup('<div class="plan-line {}">{}<label class="plan-words" for="tick-{}">')


@dataclass(frozen=True, kw_only=True)
class ReadablePlan(ReadableText):
    tick_box: TickBox
    link_button: LinkButton

    def renderer(self, marked_link: MarkedLink, secret_comment: Callable[[Markup], str]) -> Renderer:
        return _PlanRenderer(self, marked_link, secret_comment)


def readable_plan(viewer: Viewer, evening: Evening, tick_box: TickBox, link_button: LinkButton) -> ReadablePlan:
    """For the GM. The template passes its macros."""
    source = Source("evening", evening.pk, "plan")
    return ReadablePlan(
        evening.plan, reader_for(viewer), is_gm_only=True, source=source, tick_box=tick_box, link_button=link_button
    )


class _PlanRenderer(Renderer):
    def __init__(self, plan: ReadablePlan, marked_link: MarkedLink, secret_comment: Callable[[Markup], str]) -> None:
        super().__init__(plan, marked_link, secret_comment)
        self._plan = plan
        boxes = Plan(plan.text).boxes()
        self._box_by_mark = {self._set_aside("", ""): box for box in boxes}
        self._next = next((box for box in boxes if not box.is_ticked), None)

    def source(self) -> str:
        """A mark follows each box, so that it is known again after the text is cut up and parsed."""
        lines = split_lines(super().source())
        for mark, box in self._box_by_mark.items():
            line = lines[box.line_number]
            end = box.column + len("x]")
            lines[box.line_number] = f"{line[:end]} {mark}{line[end:]}"
        return "\n".join(lines)

    def _add_controls(self, tokens: list[Token], roller: Roller) -> None:
        """The dice are placed among the parser's own tokens, since a table is known by its wording."""
        for token in tokens:
            if token.type == "inline" and token.children:
                token.meta["box"] = self._take_box(token)
        super()._add_controls(tokens, roller)
        for index in reversed(range(len(tokens))):
            if "box" in tokens[index].meta:
                opening, inline, closing = tokens[index - 1 : index + 2]
                tokens[index - 1 : index + 2] = self._as_a_line(opening, inline, closing, inline.meta["box"])

    def _as_a_line(self, opening: Token, inline: Token, closing: Token, box: Box | None) -> list[Token]:
        """A row that holds the box, the words and the buttons. Those are forms, which no paragraph may hold."""
        assert inline.children
        buttons = self._buttons(inline)
        if box:
            inline.children = inline.children[2:-1]  # Without the parser's own box, and its label.
            tick_box = self._plan.tick_box(box, self.words(inline.content))
            start = _LINE_WITH_A_BOX.format(self._class_of(box), tick_box, box.key)
            return [self._as_token(start), inline, self._as_token(Markup("</label>{}</div>").format(buttons))]
        if not buttons or opening.tag == "summary":
            return [opening, inline, closing]
        start_token = self._as_token(_LINE)
        end_token = self._as_token(Markup("</div>{}</div>").format(buttons))
        if opening.tag in ("td", "th"):
            return [opening, start_token, inline, end_token, closing]
        return [start_token, opening, inline, closing, end_token]

    def _take_box(self, inline: Token) -> Box | None:
        assert inline.children
        mark = next(iter(inline.content.split(maxsplit=1)), "")
        if mark not in self._box_by_mark or inline.children[0].type != "html_inline":
            return None
        inline.content = inline.content.replace(f" {mark}", "", 1)
        return self._box_by_mark[mark]

    def _class_of(self, box: Box) -> str:
        if box.is_ticked:
            return "is-ticked"
        if box == self._next:
            return "is-next"
        return ""

    def _buttons(self, inline: Token) -> Markup:
        insides = links.LINK.findall(self._restored(inline.content, self._stored))
        targets = dict.fromkeys(self.reader.meaning(links.parse_stored(inside)).thing for inside in insides)
        acting = [target for target in targets if target and self._plan.link_button(target, False).strip()]
        if not acting:
            return Markup()
        buttons = Markup().join(self._plan.link_button(target, len(acting) > 1) for target in acting)
        return Markup('<div class="line-buttons">{}</div>').format(buttons)

    def _as_token(self, html: str) -> Token:
        return Token("html_inline", "", 0, content=self._set_aside(html, ""))
