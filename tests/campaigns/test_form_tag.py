"""The template tag that draws an action's form."""

import html
import json
import re


def test_an_attribute_with_quotes_reaches_the_browser_whole(cast):
    [options] = re.findall(r'hx-request="([^"]*)"', cast.gm.read("campaign"))
    assert json.loads(html.unescape(options)) == {"timeout": 1_800_000}
