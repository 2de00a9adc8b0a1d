from django import template

from characters import drawings

register = template.Library()
for name in ("notches", "tallies", "pips", "wounds"):
    register.filter(name, getattr(drawings, name))
register.filter("body", lambda character, viewer: character.body(viewer.house))
