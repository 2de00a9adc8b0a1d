"""What is always true of requests to buy."""

from collections import defaultdict
from collections.abc import Iterator

from campaigns.log.invariants import Breach, change_among, invariant
from campaigns.models import Campaign
from characters.models import Character
from wares.models import PurchaseRequest
from wares.queries.requests import MOST_WAITING


@invariant
def few_requests_wait_and_none_twice(campaign: Campaign) -> Iterator[Breach]:
    by_buyer: dict[Character, list[PurchaseRequest]] = defaultdict(list)
    for request in (
        PurchaseRequest.objects.filter(campaign=campaign).waiting().with_articles().select_related("character")
    ):
        by_buyer[request.character].append(request)
    for buyer, waiting in by_buyer.items():
        causes = [change_among(PurchaseRequest, character_id=buyer.pk)]
        if len(waiting) > MOST_WAITING:
            yield Breach(f"{buyer} would have more than {MOST_WAITING} requests to buy waiting", causes)
        elif len({(request.block_id, request.article) for request in waiting}) < len(waiting):
            yield Breach(f"{buyer} would be asking for the same ware twice", causes)
