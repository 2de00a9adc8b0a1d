"""The icons that the file uses, copied from the site's sprite."""

from collections.abc import Iterable
from functools import cache
from xml.etree import ElementTree

from django.conf import settings
from markupsafe import Markup


def symbols(names: Iterable[str]) -> Markup:
    return Markup("".join(_sprite()[name] for name in sorted(names)))


@cache
def _sprite() -> dict[str, str]:
    """Each symbol's markup, by its name."""
    root = ElementTree.parse(settings.BASE_DIR / "static/vendor/icons.svg").getroot()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]  # Within HTML, SVG takes no namespace.
    return {symbol.attrib["id"]: ElementTree.tostring(symbol, encoding="unicode") for symbol in root}
