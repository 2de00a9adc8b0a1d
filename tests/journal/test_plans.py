"""Tonight's plan: ticking it, adding to it, its links, and what carries over."""

import pytest

from campaigns.log.action import acting
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from cities.models import Block, Hook
from combat.models import Fight
from journal.actions import evenings
from journal.models import Evening, Page
from journal.queries import prose
from journal.text.plans import Plan
from tests.support.crawling import route_of, visit
from tests.transfer.test_campaign_file import imported
from transfer.campaign_file.writing import export

DEFAULTS = {"count": 1, "rank": "Apprentice", "kind_count": 1}


def tonight(cast):
    return Evening.objects.tonight(cast.campaign)


def typed(cast):
    evening = tonight(cast)
    return (
        prose.as_typed(Viewer(Campaign.objects.get(pk=cast.campaign.pk), cast.gm.member), evening.plan)
        if evening
        else ""
    )


def write(cast, text):
    cast.gm.do("save_plan", text=text, was=typed(cast))


def forms_of(cast, route):
    return [form for form in visit(cast.gm, cast.url("dashboard")).forms if route_of(form.url) == route]


def boxes(cast):
    """What each box on the Table would send now."""
    return [{name: values[0] for name, values in form.values.items()} for form in forms_of(cast, "tick_plan")]


def tick(cast, box):
    cast.gm.do("tick_plan", tonight(cast), line=box["line"], **({"untick": ""} if "untick" in box else {}))


def end_the_evening(cast):
    with acting(cast.gm.member) as action:
        ended = evenings.tonight(action)
        ended.last_event = action.event.number
        ended.save()
        evenings.carry_over(action, ended)
    return ended


def prepare_fight(cast, name="Vesk strikes", **more):
    cast.gm.do("create_fight", party=[cast.jane], name=name, style="map", prepare="on", **(DEFAULTS | more))
    return cast.all(Fight).order_by("pk").last()


def test_a_box_is_ticked_unticked_and_undone(cast):
    write(cast, "- [ ] Bribe\n- [ ] Flee")
    assert cast.gm.get("dashboard").text.count("is-next") == 1
    tick(cast, boxes(cast)[1])
    assert typed(cast) == "- [ ] Bribe\n- [x] Flee"
    assert "Ticked: Flee" in cast.gm.log()
    tick(cast, boxes(cast)[1])
    assert typed(cast) == "- [ ] Bribe\n- [ ] Flee"
    cast.gm.undo()
    assert typed(cast) == "- [ ] Bribe\n- [x] Flee"
    assert "Flee" not in cast.player.log()


def test_every_box_is_its_own_line_wherever_it_stands(cast):
    text = (
        "```\n- [ ] code\n```\n\n1. [ ] **a!**\n   - [ ] b %%aside%%\n\n:::secret\n- [ ] c\n:::\n\n"
        "> [!note] Title\n> * [ ] [[Jane|d]]\n\n- [ ] <script>e \ufdd00\ufdd1"
    )
    write(cast, text)
    html = cast.gm.get("dashboard").text
    assert "<strong>a!</strong>" in html
    assert "<script>e" not in html
    for number, box in enumerate(boxes(cast), start=1):
        tick(cast, box)
        assert [box.is_ticked for box in Plan(typed(cast)).boxes()] == [True] * number + [False] * (5 - number)
    assert typed(cast).replace("[x]", "[ ]") == text
    assert typed(cast).count("[x]") == 5


def test_a_stale_tick_finds_its_line_or_is_refused(cast):
    write(cast, "- [ ] Bribe\n- [ ] Flee")
    bribe, flee = boxes(cast)
    write(cast, "- [ ] Hide\n- [ ] Bribe him\n- [ ] Rest\n- [ ] Flee")
    tick(cast, flee)
    assert "ticked already" in cast.gm.refused("tick_plan", tonight(cast), line=flee["line"])
    assert "edited meanwhile" in cast.gm.refused("tick_plan", tonight(cast), line=bribe["line"])
    assert typed(cast) == "- [ ] Hide\n- [ ] Bribe him\n- [ ] Rest\n- [x] Flee"
    rest = boxes(cast)[2]
    assert "has ended" in cast.gm.refused("tick_plan", end_the_evening(cast), line=rest["line"])


def test_lines_with_the_same_words_are_told_apart(cast):
    write(cast, "- [ ] Guard\n- [ ] Guard\n- [ ] Guard")
    first, second, third = boxes(cast)
    tick(cast, third)
    tick(cast, first)
    assert typed(cast) == "- [x] Guard\n- [ ] Guard\n- [x] Guard"
    write(cast, "- [ ] Guard\n- [x] Guard\n- [ ] Guard\n- [x] Guard")
    assert "edited meanwhile" in cast.gm.refused("tick_plan", tonight(cast), line=second["line"])

    write(cast, "## Gate\n- [ ] Guard\n## Keep\n- [ ] Guard")
    at_the_gate, at_the_keep = boxes(cast)
    write(cast, "## Keep\n- [ ] Guard")
    assert "edited meanwhile" in cast.gm.refused("tick_plan", tonight(cast), line=at_the_gate["line"])
    tick(cast, at_the_keep)
    assert typed(cast) == "## Keep\n- [x] Guard"


@pytest.mark.parametrize(
    ("edited", "merged"),
    [
        ("- [ ] New\n- [ ] Bribe\n- [ ] Flee", "- [ ] New\n- [x] Bribe\n- [ ] Flee"),
        ("- [ ] Bribe the guard\n- [ ] Flee", "- [x] Bribe the guard\n- [ ] Flee"),
        ("- [ ] Flee\n- [ ] Rest\n- [ ] Bribe", "- [ ] Flee\n- [ ] Rest\n- [x] Bribe"),
        ("- [x] Bribe\n- [x] Flee", "- [x] Bribe\n- [x] Flee"),
        ("- [ ] Flee", "- [ ] Flee"),
        ("- [ ] Rest\n- [ ] Flee", "- [ ] Rest\n- [ ] Flee"),
    ],
)
def test_a_tick_while_the_editor_is_open_stays_on_its_line(cast, edited, merged):
    was = "- [ ] Bribe\n- [ ] Flee"
    write(cast, was)
    tick(cast, boxes(cast)[0])
    cast.gm.do("save_plan", text=edited, was=was)
    assert typed(cast) == merged


def test_a_line_is_added_to_any_plan(cast):
    cast.gm.do("add_plan_line", text="- [ ] Meet [[Jane]]")
    cast.gm.do("add_plan_line", text="Rest")
    assert typed(cast) == "- [ ] Meet [[Jane]]\n- [ ] Rest"
    write(cast, "| a |\n|---|\n| b |")
    cast.gm.do("add_plan_line", text="Rest")
    assert len(boxes(cast)) == 1
    assert "Type what" in cast.gm.refused("add_plan_line", text="- [ ]")
    write(cast, "a" * 19_999)
    assert "20,000" in cast.gm.refused("add_plan_line", text="Rest")


def test_a_hook_a_fight_a_page_and_a_thing_are_each_added_once(demo):
    write(demo, "")
    hook = demo.all(Hook).filter(revealed=False).first()
    fight = demo.all(Fight).get(round=0)
    page = demo.all(Page).get(title="The spring tide")
    for kind, row, address in [
        ("hook", hook, f"{demo.url('city', hook.block.neighborhood.city)}?block={hook.block_id}"),
        ("fight", fight, demo.url("fight", fight)),
        ("page", page, demo.url("page", page)),
        ("character", demo.jane, demo.url("about", "character", demo.jane)),
    ]:
        button = demo.url("add_to_tonight", kind, row)
        assert button in visit(demo.gm, address).html
        demo.gm.do("add_to_tonight", kind, row)
        assert button not in visit(demo.gm, address).html
        assert "already" in demo.gm.refused("add_to_tonight", kind, row)
    assert typed(demo).splitlines() == [
        f"- [ ] [[{hook.block}]]: {hook.text}",
        f"- [ ] [[{fight}]]",
        "- [ ] [[The spring tide]]",
        "- [ ] [[Jane]]",
    ]


def test_links_start_a_fight_and_move_the_party(demo):
    fight = prepare_fight(demo, first="foes", goon="Thug")
    write(demo, "- [ ] [[Vesk strikes]]\n\n## At [[Keel Yard]]")
    assert demo.url("enter_block", demo.named(Block, "Keel Yard")) in demo.gm.get("dashboard").text
    assert len(forms_of(demo, "start_planned_fight")) == 1
    demo.gm.do("start_planned_fight", fight)
    fight.refresh_from_db()
    assert (fight.round, fight.first, demo.last_event.goto) == (1, "foes", demo.url("fight", fight))
    assert not forms_of(demo, "start_planned_fight")
    assert "already started" in demo.gm.refused("start_planned_fight", fight)


def test_a_prepared_fights_name_reaches_no_player(cast):
    cast.gm.do("save_page", title="Early", text="[[Vesk strikes]]", audience="all")
    fight = prepare_fight(cast)
    cast.gm.do("save_page", title="Late", text="[[Vesk strikes]]", audience="all")

    def seen_by_a_player():
        pages = [cast.player.read(route, page) for page in cast.all(Page) for route in ("page", "edit_page")]
        return " ".join([*pages, cast.player.get("suggest", q="stri").text, cast.player.read("search", q="stri")])

    assert "Vesk strikes" in cast.gm.get("suggest", q="stri").text
    assert "Vesk" not in seen_by_a_player()
    cast.gm.do("rename_fight", fight, name="Night strike")
    assert all("Night strike" in cast.gm.read("page", page) for page in cast.all(Page))
    cast.gm.do("discard_fight", fight)
    assert "Vesk" not in seen_by_a_player()
    assert "Night" not in seen_by_a_player()
    cast.gm.undo()
    cast.gm.do("start_fight", fight)
    assert all("Night strike" in cast.player.read("page", page) for page in cast.all(Page))
    assert "has started" in cast.gm.refused("rename_fight", fight, name="Other")


@pytest.mark.parametrize(
    ("plan", "left"),
    [
        ("Prose.\n\n- [x] a", ""),
        ("- [ ] a\n  more\n  - [x] b\n- [x] c", "- [ ] a\n  more\n  - [x] b"),
        ("- [x] a\n\t- [ ] b\n\t\t- c", "- [ ] b\n    - c"),
        ("# A\n## B\n- [x] a\n## C\n- [ ] b\n\nProse.\n\n- [ ] c\n# D", "# A\n\n## C\n\n- [ ] b\n\n- [ ] c"),
        ("- Docks\n  1. [x] a\n  2. [ ] b\n- Hill", "- Docks\n\n  2. [ ] b"),
        (":::secret\n- [ ] a\n:::\n\n> - [ ] b\n>   c", "- [ ] a\n\n- [ ] b\n  c"),
        ("```\n- [ ] a\n```", ""),
        ("- [ ] a[^1]\n- [x] b[^2]\n\n[^1]: c[^3]\n[^2]: d\n[^3]: e", "- [ ] a[^1]\n\n[^1]: c[^3]\n\n[^3]: e"),
        ("- [ ] a[^Z]\n\n[^y]: b[^z]\n[^z]: c[^y]", "- [ ] a[^Z]\n\n[^z]: c[^y]\n\n[^y]: b[^z]"),
    ],
)
def test_what_is_left_unticked(plan, left):
    assert Plan(plan).unticked() == left


def test_an_ended_evening_keeps_its_plan_and_only_the_gm_finds_either(cast):
    write(cast, "- [x] The ferryman robs [[Jane]]\n- [ ] The ferryman flees")
    ended = end_the_evening(cast)
    assert typed(cast) == "- [ ] The ferryman flees"
    assert "The ferryman robs" in cast.gm.read("earlier_plan", ended)
    found = cast.gm.read("search", q="ferryman")
    assert "Tonight’s plan" in found
    assert "The plan of evening 1" in found
    assert "The plan of evening 1" in cast.gm.read("about", "character", cast.jane)
    assert "flees" not in cast.player.read("search", q="ferryman")
    assert "evening 1" not in cast.player.read("search", q="plan") + cast.player.read("about", "character", cast.jane)


def test_a_rewind_keeps_what_was_written_since(cast):
    cast.gm.do("hurt", cast.jane, damage=1)
    wound = cast.last_event
    write(cast, "- [ ] Bribe")
    tick(cast, boxes(cast)[0])
    cast.gm.do("add_plan_line", text="Flee")
    cast.gm.do("jot", text="The ferryman lied", public="")
    cast.gm.do("rewind", wound.number, version=cast.version)
    assert typed(cast) == "- [x] Bribe\n- [ ] Flee"
    assert "The ferryman lied" in cast.player.log()


def test_no_undo_opens_a_second_evening(cast):
    write(cast, "One")
    cast.gm.undo()
    undoing = cast.last_event
    write(cast, "Two")
    assert "two plans" in cast.gm.refused("undo", undoing.number)


def test_a_handout_and_a_person_can_be_shown_and_a_table_is_only_linked(cast):
    cast.gm.do("save_page", title="Letter", text="Come at dusk.", audience="private")
    cast.gm.do("save_page", title="Rumours", text="At the inn:\n- Rain\n- War", audience="private")
    write(cast, "- [ ] [[Letter]], [[Rumours]] and [[Jane]]")
    letter, rumours = cast.all(Page).order_by("pk")
    html = cast.gm.read("tonight")
    assert cast.url("show_panel", "page", letter) in html
    assert cast.url("show_panel", "character", cast.jane) in html
    assert cast.url("page", rumours) in html
    assert cast.url("show_panel", "page", rumours) not in html


def test_a_list_under_a_box_can_be_rolled_on(cast):
    write(cast, "- [ ] Weather\n  - Rain\n  - Rain too")
    [die] = forms_of(cast, "roll_table")
    cast.gm.send(die.url, {})
    assert "Rain" in cast.gm.log()


@pytest.mark.parametrize("bullet", ["-", "*"])
def test_a_list_at_the_end_can_still_be_rolled_on_once_lines_are_added(cast, bullet):
    write(cast, f"{bullet} Rain\n{bullet} Rain too")
    cast.gm.do("add_plan_line", text="Rest")
    cast.gm.do("add_plan_line", text="Sail")
    assert len(boxes(cast)) == 2
    [die] = forms_of(cast, "roll_table")
    cast.gm.send(die.url, {})
    assert "Rain" in cast.gm.log()


def test_a_plan_is_exported_with_its_links(demo):
    write(demo, "- [ ] [[The griffon's ledge]]")
    copy = imported(export(demo.campaign))
    [start] = forms_of(copy, "start_planned_fight")
    assert start.url == copy.url("start_planned_fight", copy.all(Fight).get(round=0))
