"""The test that the GM is setting up at the foot of the party. It lives in the Table's address."""

from dataclasses import dataclass

from characters.queries.purposes import Purpose
from rulebook.conditions import Bearer
from rulebook.ladder import AnyRank
from rulebook.tasks import Task
from rulebook.working import Sum


@dataclass(frozen=True)
class DockedTest:
    character_id: int
    skill_id: int
    rank: AnyRank
    major: int
    minor: int
    set_dv: int | None
    is_secret: bool
    purpose: Purpose

    @property
    def is_modified(self) -> bool:
        return bool(self.major or self.minor) or self.set_dv is not None

    @property
    def fields(self) -> dict[str, object]:
        """What its form holds, but for the rank. An opposed test begins with the same."""
        values = {
            "who": self.character_id,
            "skill": self.skill_id,
            "major": self.major,
            "minor": self.minor,
            "set_dv": self.set_dv,
            "how": "secret" if self.is_secret else "open",
            "purpose": self.purpose.words,
        }
        if self.purpose.thread_id:
            values["thread"] = self.purpose.thread_id
            values["on_success"] = self.purpose.on_success
            values["on_failure"] = self.purpose.on_failure
        return {name: value for name, value in values.items() if value not in (None, "")}

    def dv(self, rank: AnyRank, roller: Bearer) -> Sum:
        return Task(rank, self.major, self.minor, self.set_dv).dv(roller).shown(to_gm=True)
