"""The style sheets, fonts and icons."""

import re

from django.conf import settings
from django.test import Client

from characters.crests import HUES

STATIC = settings.BASE_DIR / "static"
NOT_IN_SAFARI_16 = ("light-dark(", "color-mix(", "oklch(from", "@scope", "@starting-style", "&")


def styles():
    sheets = {file.name: file.read_text() for file in STATIC.glob("css/**/*.css")}
    return {name: re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL) for name, text in sheets.items()}


def test_the_styles_use_nothing_that_safari_16_lacks():
    assert [(name, word) for name, text in styles().items() for word in NOT_IN_SAFARI_16 if word in text] == []


def test_the_dark_theme_and_dark_parts_have_the_same_colours():
    blocks = re.findall(r"color-scheme: dark;(.*?)}", styles()["tokens.css"], re.DOTALL)
    theme, part = (re.findall(r"--[\w-]+: [^;]+", block) for block in blocks)
    assert len(theme) > 20
    assert theme == part


def test_every_variable_and_hue_is_defined():
    text = "".join(sheet for name, sheet in styles().items() if name != "admin.css")
    assert set(re.findall(r"var\((--[\w-]+)\)", text)) - set(re.findall(r"(--[\w-]+):", text)) <= {"--darkened-bg"}
    assert [hue for hue in HUES if f".hue-{hue} " not in text] == []


def test_every_icon_that_a_template_names_is_in_the_sprite():
    drawn = set(re.findall(r'<symbol id="(.+?)"', (STATIC / "vendor/icons.svg").read_text()))
    templates = "".join(file.read_text() for file in (settings.BASE_DIR / "templates").glob("**/*.html"))
    named = set(re.findall(r'(?:icon\(|icon=|empty_state\(\s*)"([\w-]+)"', templates))
    assert len(named) > 20
    assert named - drawn == set()


def test_the_fonts_are_served_by_the_site_kept_and_light():
    fonts = [Client().get(url) for url in re.findall(r"url\(([^)]+\.woff2)\)", Client().get("/static/site.css").text)]
    assert len(fonts) == 4
    assert {font["Cache-Control"] for font in fonts} == {"max-age=31536000, public, immutable"}
    assert sum(len(font.getvalue()) for font in fonts) <= 90_000
