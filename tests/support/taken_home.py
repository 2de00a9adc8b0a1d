"""A player's file, read as a browser would read it."""

import base64
import io
from html.parser import HTMLParser

from PIL import Image


class Document(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.elements, self.headings, self._words = html, [], [], []
        self._tag = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        self._tag = tag

    def handle_endtag(self, tag):
        self._tag = None

    def handle_data(self, data):
        if self._tag != "style":
            self._words.append(data)
        if self._tag in ("h1", "h2", "h3") and data.strip():
            self.headings.append(data.strip())

    @property
    def words(self):
        return " ".join("".join(self._words).split())

    def values(self, attribute, tag=None):
        return [found[attribute] for name, found in self.elements if attribute in found and tag in (None, name)]

    @property
    def pictures(self):
        """Decoded, from the top down, without the site's own drawings."""
        sources = [source.partition(",") for source in self.values("src", "img")]
        encoded = [data for kind, _, data in sources if kind != "data:image/svg+xml;base64"]
        return [Image.open(io.BytesIO(base64.b64decode(data))) for data in encoded]


def taken_home(someone):
    response = someone.get("take_home")
    assert response.status_code == 200
    return Document(response.text)
