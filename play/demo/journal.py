"""The demo's journal."""

from campaigns.action import acting
from campaigns.models import Member
from play.actions import journal
from play.models import Page

STORY = """You came down the salt road to [[Saltmarket]] with empty purses, and took rooms at [[The Wet Dog]].

[[Judge Orsolya]] will pay for the name of whoever holed the *Gannet* at [[Keel Yard]].

:::secret
It was [[Captain Vesk]], who needs the ship to miss the spring tide.
:::

## Leads

- Ask at [[The Eel Market]] who has been buying augers.
- Keep out of [[The Bastion]] until tempers cool."""


def add_pages(gm: Member) -> None:
    with acting(gm) as action:
        page = Page(campaign=gm.campaign, author=gm, title="The story so far", audience=Page.Audience.ALL)
        journal.save(action, page, STORY, was="")
