import gzip
import re

from django.conf import settings
from django.test import Client

from combat.models import Fight


def test_a_players_scripts_and_styles_are_hashed_compressed_cached_and_light(demo):
    pages = [demo.player.read("fight", demo.all(Fight).running().get())]
    pages += [demo.player.read(route) for route in ("dashboard", "story", "rules", "builder")]
    assert max(weight_of_scripts_and_styles(page) for page in pages) <= 50_000


def weight_of_scripts_and_styles(page):
    urls, weight = re.findall(r'"(/static/[^"]+\.(?:js|css))"', page), 0
    assert len(urls) >= 4
    for url in urls:
        plain, packed = Client().get(url), Client().get(url, headers={"Accept-Encoding": "gzip, br"})
        assert re.search(r"\.[0-9a-f]{12}\.\w+$", url)
        assert (packed["Cache-Control"], packed["Vary"]) == ("max-age=31536000, public, immutable", "Accept-Encoding")
        packed_bytes = packed.getvalue()
        assert gzip.decompress(packed_bytes) == plain.getvalue()
        weight += len(packed_bytes)
    return weight


def test_a_plain_name_is_not_kept_and_a_missing_file_is_not_found(db):
    assert Client().get("/static/js/live.js")["Cache-Control"] == "max-age=0, public"
    for path in ("js/gone.0123456789ab.js", "js/", "../manage.0123456789ab.py"):
        response = Client().get(f"/static/{path}")
        assert response.status_code == 404
        assert "Cache-Control" not in response


def test_an_old_hash_gets_todays_file_which_is_not_kept():
    response = Client().get("/static/js/live.0123456789ab.js")
    assert response.getvalue() == (settings.BASE_DIR / "static/js/live.js").read_bytes()
    assert response["Cache-Control"] == "max-age=0, public"
