"""What is always true of people and their things."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Exists, OuterRef, Q

from campaigns.log.invariants import Breach, Cause, change_among, change_to, invariant
from campaigns.models import Campaign
from characters.models import AppliedCondition, Call, Character, Injury, Item, Retainer, Tie, Track
from characters.models.conditions import COUNTED, Lasts
from characters.models.squads import MOST_MEMBERS
from rulebook import insight
from rulebook.health import State
from rulebook.pyramid import parse_shape

BODY = ("injuries", "tracks__skill")
RULES_OF_INSIGHT = ("equal_tallies", "rank_lock", "ranks")


@invariant
def what_is_readied_is_owned(campaign: Campaign) -> Iterator[Breach]:
    for slot in ("weapon", "armour"):
        column = f"{slot}_id"
        owned = Item.objects.filter(owner=OuterRef("pk"), **{slot: OuterRef(slot)})
        for character in Character.objects.filter(~Exists(owned), campaign=campaign).exclude(**{slot: None}):
            thing = getattr(character, slot)
            causes = [change_to(character, column), change_among(Item, owner_id=character.pk, **{column: thing.pk})]
            yield Breach(f"{character} would have “{thing}” ready without owning it", causes)


@invariant
def only_the_fallen_are_roused(campaign: Campaign) -> Iterator[Breach]:
    for character in Character.objects.filter(campaign=campaign, roused=True).prefetch_related(*BODY):
        body = character.body(campaign.rules.house)
        if body.injuries < body.max_injuries:
            yield Breach(f"{character} would be roused without having fallen", [change_to(character, "roused")])


@invariant
def a_fatal_injury_kills(campaign: Campaign) -> Iterator[Breach]:
    fatal = Injury.objects.filter(campaign=campaign, fatal=True)
    for character in Character.objects.filter(pk__in=fatal.values("character")).prefetch_related("injuries"):
        if character.state is not State.DEAD:
            causes = [change_among(Injury, character_id=character.pk)]
            yield Breach(f"{character} would outlive the blow that killed them", causes)


@invariant
def only_those_in_play_are_asked_to_roll(campaign: Campaign) -> Iterator[Breach]:
    calls = Call.objects.filter(campaign=campaign)
    for character in Character.objects.filter(pk__in=calls.values("character")).prefetch_related("injuries"):
        if not character.in_play:
            causes = [
                change_among(Call, character_id=character.pk),
                change_among(Injury, character_id=character.pk),
                change_to(character, "status", "max_injuries"),
            ]
            yield Breach(f"{character} would be asked to roll while {character.why_cannot_act()}", causes)


@invariant
def tallies_are_spent_at_once(campaign: Campaign) -> Iterator[Breach]:
    for track in Track.objects.filter(campaign=campaign, notches__gt=0, tallies__gt=0):
        if insight.settle(track.notches, track.tallies, campaign.rules.house).notches > track.notches:
            causes = [change_to(track, "notches", "tallies"), change_to(campaign.rules, *RULES_OF_INSIGHT)]
            yield Breach(f"{track} would hold the tallies for a notch, unspent", causes)


@invariant
def a_retainer_is_run_by_their_employers_player(campaign: Campaign) -> Iterator[Breach]:
    retainers = Retainer.objects.filter(campaign=campaign).select_related("character", "employer")
    for retainer in retainers.only("character__name", "character__player", "employer__name", "employer__player"):
        if retainer.character.player_id != retainer.employer.player_id:
            causes = [change_to(retainer, "employer_id"), change_to(retainer.employer, "player_id")]
            yield Breach(f"{retainer} would be run by another player", causes)


@invariant
def nobody_serves_their_own_retainer(campaign: Campaign) -> Iterator[Breach]:
    services = Retainer.objects.filter(campaign=campaign)
    employer_ids = dict(services.values_list("character", "employer"))
    for character_id, employer_id in employer_ids.items():
        above = []
        while employer_id in employer_ids and employer_id not in above:
            above.append(employer_id)
            employer_id = employer_ids[employer_id]
        if character_id in above:
            yield Breach("someone would serve their own retainer", [change_among(Retainer, character_id=character_id)])


@invariant
def a_squad_has_one_employer_and_is_not_overfull(campaign: Campaign) -> Iterator[Breach]:
    by_squad = defaultdict(list)
    members = Character.objects.filter(campaign=campaign, squad__isnull=False)
    for member in members.values("pk", "squad", "squad__name", "service__employer"):
        by_squad[member["squad"], member["squad__name"]].append(member)
    for (pk, name), rows in by_squad.items():
        joining = Cause(Character._meta.db_table, (("squad_id", pk),), columns=("squad_id",))
        if len(rows) > MOST_MEMBERS:
            yield Breach(f"“{name}” would hold more than {MOST_MEMBERS}", [joining])
        if len({row["service__employer"] for row in rows}) > 1:
            hirings = [change_among(Retainer, character_id=row["pk"]) for row in rows]
            yield Breach(f"“{name}” would not all serve one employer", [joining, *hirings])


@invariant
def no_two_share_a_name(campaign: Campaign) -> Iterator[Breach]:
    by_name = defaultdict(list)
    for character in Character.objects.filter(campaign=campaign).exclude(status=Character.Status.DRAFT).only("name"):
        by_name[character.name.casefold()].append(character)
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            causes = [change_to(character, "name", "status") for character in namesakes]
            yield Breach(f"two people would be called {namesakes[0]}", causes)


@invariant
def the_top_holds_no_tallies(campaign: Campaign) -> Iterator[Breach]:
    for track in Track.objects.filter(campaign=campaign, notches=campaign.rules.house.ladder.top, tallies__gt=0):
        causes = [change_to(track, "notches", "tallies"), change_to(campaign.rules, "ranks")]
        yield Breach(f"{track} would hold tallies at the top", causes)


@invariant
def nobody_is_past_the_top(campaign: Campaign) -> Iterator[Breach]:
    for track in Track.objects.filter(campaign=campaign, notches__gt=campaign.rules.house.ladder.top):
        causes = [change_to(track, "notches"), change_to(campaign.rules, "ranks")]
        yield Breach(f"{track} would have more notches than the last rank", causes)


@invariant
def a_roll_that_waits_is_one_that_its_dice_can_show(campaign: Campaign) -> Iterator[Breach]:
    for call in Call.objects.filter(campaign=campaign, rival_dice__isnull=False):
        assert call.rival_dice is not None
        pool = campaign.rules.house.ladder[call.rank].pool
        if not pool.can_show(call.rival_dice, call.rival_faces):
            causes = [change_to(call, "rival_dice"), change_to(campaign.rules, "ranks")]
            yield Breach(f"{call} would be against a roll that {pool} cannot show", causes)


@invariant
def like_things_are_in_one_stack(campaign: Campaign) -> Iterator[Breach]:
    stacks = set()
    for item in Item.objects.filter(campaign=campaign):
        thing = {"owner_id": item.owner_id, "weapon_id": item.weapon_id, "armour_id": item.armour_id}
        stack = (*thing.values(), item.name.casefold().removesuffix("s"))
        if stack in stacks:
            yield Breach(f"{item} would be in two stacks", [change_among(Item, name=item.name, **thing)])
        stacks.add(stack)


@invariant
def a_pyramid_holds_the_maximum_injuries(campaign: Campaign) -> Iterator[Breach]:
    for creature in Character.objects.filter(campaign=campaign).exclude(shape=""):
        if sum(parse_shape(creature.shape)) != creature.max_injuries:
            causes = [change_to(creature, "shape", "max_injuries")]
            yield Breach(f"the rows of {creature}'s pyramid would not add up", causes)


@invariant
def nobody_is_hidden_from_their_own_player(campaign: Campaign) -> Iterator[Breach]:
    for character in Character.objects.filter(campaign=campaign, hidden=True).exclude(player=None):
        causes = [change_to(character, "hidden", "player_id")]
        yield Breach(f"{character} would be hidden from the player who runs them", causes)


@invariant
def a_tie_is_told_once(campaign: Campaign) -> Iterator[Breach]:
    told = set()
    for tie in Tie.objects.filter(campaign=campaign):
        ends = {"character_id": tie.character_id, "other_id": tie.other_id, "faction_id": tie.faction_id}
        sentence = (*ends.values(), tie.words.casefold())
        if sentence in told:
            yield Breach(f"{tie} would be there twice", [change_among(Tie, **ends)])
        told.add(sentence)


@invariant
def a_public_membership_is_a_membership(campaign: Campaign) -> Iterator[Breach]:
    memberships = Character.memberships.through
    public = Character.public_memberships.through
    held = memberships.objects.filter(character=OuterRef("character"), faction=OuterRef("faction"))
    for row in public.objects.filter(~Exists(held), character__campaign=campaign):
        ends = {"character_id": row.character_id, "faction_id": row.faction_id}
        causes = [change_among(public, **ends), change_among(memberships, **ends)]
        yield Breach(f"{row.character} would be known as a member of {row.faction} without being one", causes)


@invariant
def a_condition_counts_what_it_lasts_for(campaign: Campaign) -> Iterator[Breach]:
    sound = (
        Q(lasts=Lasts.ROUNDS, rounds_left__gt=0, ends_on=None)
        | Q(lasts=Lasts.DAYS, rounds_left=None, ends_on__isnull=False)
        | Q(~Q(lasts__in=COUNTED), rounds_left=None, ends_on=None)
    )
    unsound = AppliedCondition.objects.filter(campaign=campaign).exclude(sound)
    for applied in unsound.select_related("character", "condition"):
        causes = [change_to(applied, "lasts", "rounds_left", "ends_on")]
        yield Breach(f"{applied.character} would be {applied.condition} for no known time", causes)
