"""The demo's journal."""

from campaigns.log.action import acting
from campaigns.models import Member
from journal.actions import pages as page_actions
from journal.models import Page
from journal.queries.reader import Reader

STORY = """---
aliases: [The Gannet affair]
tags: [vesk]
---
You came down the salt road to [[Saltmarket]] with empty purses, and took rooms at [[The Wet Dog]].

[[Judge Orsolya]] will pay for the name of whoever holed the *Gannet* at [[Keel Yard]].

![[gannet.webp|The Gannet, aground at low tide|520]]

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
| The name,<br>with proof | 100b |

#recap #harbour"""
TIDES = """The spring tide is on the 14th, and [[The Gannet affair]] must be settled by then. #harbour #prep

If the *Gannet* misses it, her cargo is sold at [[The Eel Market]]."""


def add_pages(gm: Member) -> None:
    _add(Page(campaign=gm.campaign, author=gm, title="The spring tide", folder="Prep"), TIDES)
    _add(Page(campaign=gm.campaign, author=gm, title="The story so far", audience=Page.Audience.ALL), STORY)


def _add(page: Page, text: str) -> None:
    with acting(page.author) as action:
        page_actions.save(action, page, page_actions.revise(Reader(action, page), "", text, was=""))
