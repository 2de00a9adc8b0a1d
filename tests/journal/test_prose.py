"""The long texts of things."""

from django.template import engines

from campaigns.viewer import Viewer
from cities.models import Block


def drawn(someone, call, **context):
    source = '{% import "components/prose.html" as components with context %}{{ components.' + call + " }}"
    viewer = Viewer(someone.member.campaign, someone.member)
    return engines["jinja2"].from_string(source).render({"viewer": viewer, **context})


def test_players_get_neither_secret_passages_nor_hidden_names(demo):
    block = demo.all(Block).get(name="The Wet Dog")
    demo.gm.do(
        "save_text",
        "block",
        block,
        "purpose",
        text="**Ale** for [[Jane]] and [[Captain Vesk]]. %%Watered.%%",
        was=block.purpose,
    )
    block.refresh_from_db()
    call = "editable_prose('block', block, 'purpose', 'Purpose')"
    for_the_gm = drawn(demo.gm, call, block=block)
    assert "Watered" in for_the_gm
    assert "[[Captain Vesk]]" in for_the_gm
    for_a_player = drawn(demo.player, call, block=block)
    assert "<strong>Ale</strong>" in for_a_player
    assert "(unknown)" in for_a_player
    assert "Watered" not in for_a_player
    assert "Vesk" not in for_a_player
    assert drawn(demo.player, "prose_words(text)", text=block.purpose) == "Ale for Jane and (unknown)."
    assert drawn(demo.gm, "prose_words(text)", text=block.purpose) == "Ale for Jane and Captain Vesk."


def test_a_text_for_the_gm_alone_is_nothing_to_a_player(demo):
    notes = demo.character("Captain Vesk").gm_notes
    assert "old captain" in drawn(demo.gm, "prose(text)", text=notes)
    assert drawn(demo.player, "prose(text)", text=notes).strip() == ""
    assert drawn(demo.player, "prose_words(text)", text=notes) == ""
