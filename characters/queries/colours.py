"""Which colour a new player's character gets."""

from campaigns.models import Campaign
from characters.crests import least_used_hue
from characters.models import Character


def next_colour(campaign: Campaign) -> str:
    """The one least used in the party. Drafts count, so that two players who build at once do not match."""
    party = Character.objects.filter(campaign=campaign, is_npc=False).exclude(status=Character.Status.RETIRED)
    return least_used_hue([character.crest.hue for character in party.only("name", "colour", "picture", "campaign")])
