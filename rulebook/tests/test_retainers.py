from hypothesis import given
from hypothesis import strategies as st

from rulebook.retainers import Search, applicant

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
