"""The demo's journal."""

from campaigns.log.action import acting
from campaigns.models import Member
from journal.actions import pages as page_actions
from journal.models import Page
from journal.queries.reader import Reader

STORY = """You came down the salt road to [[Saltmarket]] with empty purses, and took rooms at [[The Wet Dog]].

[[Judge Orsolya]] will pay for the name of whoever holed the *Gannet* at [[Keel Yard]].

:::secret
It was [[Captain Vesk]], who needs the ship to miss the spring tide.
:::

> [!note] Read aloud
> The tide is out, and the *Gannet* lies in the mud. [[Captain Vesk|A masked officer]] watches from the quay.

> [!secret]- If they search the hull
> The holes were bored from inside.

## Leads

- [x] Take rooms for the week.
- [ ] Ask at [[The Eel Market|the market]] who has been buying augers. %%The net-mender knows.%%
- [ ] Keep out of [[The Bastion]] until tempers cool.
- [ ] Mind the [[Reef crab|crabs]] under the hull.

| Errand | Pays |
|:--|--:|
| The name | 40b |
| The name,<br>with proof | 100b |"""


def add_pages(gm: Member) -> None:
    with acting(gm) as action:
        page = Page(campaign=gm.campaign, author=gm, title="The story so far", audience=Page.Audience.ALL)
        page_actions.save(action, page, page_actions.revise(Reader(action, page), "", STORY, was=""))
