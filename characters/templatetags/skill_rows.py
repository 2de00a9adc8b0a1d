"""A sheet's rows of skills. There are some thirty on every phone, and as a template they took a fifth of its time."""

from html import escape

from django import template
from django.utils.safestring import SafeString

from campaigns.templatetags.table import at, form
from characters.drawings import notches, tallies
from characters.models import Character
from characters.queries.sheets import SkillLine

register = template.Library()


@register.simple_tag(takes_context=True)
def skill_rows(context: template.Context, character: Character, lines: list[SkillLine]) -> SafeString:
    may_roll = context["viewer"].is_gm or character.may_act
    return SafeString("".join(_row(context, character, line, may_roll) for line in lines))


def _row(context: template.Context, character: Character, line: SkillLine, may_roll: bool) -> str:
    skill, ability, name = line.skill, line.ability, escape(line.skill.name)
    rank = f' <span class="muted">{ability.rank.label}</span>' if ability.notches else ""
    labels = f' <em class="muted">{escape(line.labels)}</em>' if line.labels else ""
    marks = ""
    if ability.notches or line.tallies:
        marks = f'<span class="row">{notches(ability.notches)}{tallies(line.tallies, line.cost)}</span>'
    disabled = "" if may_roll else " disabled"
    button = SafeString(f'<button class="dice"{disabled}><span class="unseen">Roll {name}: </span>{ability}</button>')
    return (
        f'<li id="skill-{skill.pk}" class="skill">'
        f'<a href="{at(context, "skill_panel", character.pk, skill.pk)}" data-panel>'
        f"<span><strong>{name}</strong>{rank}{labels}</span> {marks}</a> "
        f"{form(context, button, 'roll', character.pk, skill.pk)}</li>\n"
    )
