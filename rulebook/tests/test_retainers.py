from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from rulebook.ladder import PRINTED, Ladder
from rulebook.retainers import Search, applicant
from rulebook.searches import By, Terms

SKILLS = {"run": "p", "swim": "p", "ride": "ps", "talk": "s", "lie": "s", "read": "m", "count": "m", "mend": "mp"}


@given(st.sampled_from(Search), st.sampled_from(sorted(SKILLS)), st.sampled_from("pms"), st.randoms())
def test_every_applicant_fits_the_search(search, skill, descriptor, chance):
    of_descriptor = [name for name in SKILLS if descriptor in SKILLS[name]]
    wanted = [skill] if search.by_skill else of_descriptor if search.by_descriptor else []
    notches = applicant(search, SKILLS, wanted, lambda sides: chance.randint(1, sides))
    if search.is_professional:
        assert sorted(notches.values()) == [2, 2, 3]
        assert notches.most_common(1)[0][0] in wanted
    else:
        assert notches.total() == 3
        assert not wanted or set(notches) & set(wanted)
    if search is Search.SKILL:
        assert any(other != skill and set(SKILLS[other]) & set(SKILLS[skill]) for other in notches)


SHORT_LADDER = Ladder.of_rows(replace(rung, notches=place) for place, rung in enumerate(PRINTED.rungs))


@given(st.integers(1, 5), st.integers(1, len(SKILLS)), st.randoms())
def test_a_find_has_its_rank_and_never_passes_the_top(rank, skill_count, chance):
    skills = dict(list(SKILLS.items())[:skill_count])
    terms = Terms("own", 1, By.SKILL, rank_found=rank)
    notches = applicant(terms, skills, ["run"], lambda sides: chance.randint(1, sides), SHORT_LADDER)
    assert max(notches.values()) <= SHORT_LADDER.top
    if skill_count >= 3:
        assert notches["run"] == max(notches.values()) == rank
