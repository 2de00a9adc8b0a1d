"""Links and a secret passage in the texts of things."""

from campaigns.log.action import acting
from campaigns.log.resending import Sends
from campaigns.models import Member
from cities.models import Block
from journal.actions import prose
from transfer.demo.cast import named

AT_KEEL_YARD = (
    "Shipwrights, who despise hurried work and drink at [[The Wet Dog]]. "
    "%%Their foreman takes [[Captain Vesk]]'s coin.%%"
)


def link_texts(gm: Member) -> None:
    yard = named(gm, Block, "Keel Yard")
    place = prose.ThingsText("block", yard.pk, "residents")
    with acting(gm) as action:
        typing = prose.Typing(AT_KEEL_YARD, was=yard.residents)
        prose.save(action, prose.prepare(action, place, typing, Sends(key="")))
