"""One thin adapter for each file in cases/. Each calls what the site calls, and holds no rule of its own."""

import random
from dataclasses import asdict
from decimal import Decimal

from rulebook import arena as bookmaking
from rulebook import blackjack as cards
from rulebook import clash as clashes
from rulebook import conditions as condition_rules
from rulebook import health, herblore, hexes, pyramid, retainers, skill_tests
from rulebook import opposed as opposed_tests
from rulebook import reach as reaches
from rulebook.battle.setups import Engaged, Entrant, Figures, Setup
from rulebook.battle.simulation import Simulation
from rulebook.clash import Side
from rulebook.dice import Pool
from rulebook.health import Body, State
from rulebook.hexes import Hex
from rulebook.house import House
from rulebook.insight import settle
from rulebook.ladder import Ladder, Rung
from rulebook.melee import Combatant
from rulebook.npcs import RankRoll
from rulebook.ranks import APTITUDES, Rank
from rulebook.skill_tests import Ability
from rulebook.working import Term

SIDES = {"players": Side.PARTY, "foes": Side.FOES}


def no_die(sides):
    raise AssertionError("a case types its dice in")


def difficulty(rank, major, minor):
    return skill_tests.difficulty(Rank.named(rank), skill_tests.circumstances(major, minor)).value


def odds(notches, aptitude, dv):
    return str(Ability(notches, aptitude).odds(dv))


def roll(notches, aptitude, dv, dice_total):
    rolled = Ability(notches, aptitude).roll(House(), no_die, dice_total)
    return {"success": rolled.meets(dv), "critical": rolled.critical}


def insight(notches, tallies, add_tallies, add_trained, equal, rank_lock):
    house = House(equal_tallies=equal, rank_lock=rank_lock)
    return asdict(settle(notches + add_trained, tallies + add_tallies, house))


def damage(full_health, max_injuries, hits):
    body = health.Body(full_health, max_injuries, full_health)
    for amount in hits:
        body = body.hurt(amount)
    if body.state == "dead":
        return {"state": "dead"}
    return {"state": body.state, "health": body.health, "injuries": body.injuries}


def hit(weapon, dr, margin, add_margin):
    return health.hit(Term("weapon", weapon), dr, margin, House(add_margin=add_margin)).value


def clash(total, dv, players, foes, engaged_first):
    ties = clashes.tie(players, foes, SIDES[engaged_first], Side.PARTY, House())
    return {side: name for name, side in SIDES.items()}[clashes.winner(total, dv, Side.PARTY, ties)]


def clash_odds(notches, aptitude, dv, players, foes, engaged_first):
    ties = clashes.tie(players, foes, SIDES[engaged_first], Side.PARTY, House())
    return str(clashes.odds(Ability(notches, aptitude), dv, Side.PARTY, ties))


def opposed(own, foe, both_roll, major, minor):
    rollers = opposed_tests.who_rolls(trier_is_players=True, opponent_is_players=both_roll)
    test = opposed_tests.OpposedTest(Ability(**own), Ability(**foe), rollers, major, minor)
    return str(test.odds(opposed_tests.TRIER))


def npc(d10s, powerful):
    rolled = RankRoll.of(tuple(d10s), powerful)
    return {"lead": rolled.rank.label, "others": rolled.others.label}


def reach(a_hex, b_hex, a_reach, b_reach):
    a, b = reaches.Arms("a", 1, a_reach), reaches.Arms("b", 1, b_reach)
    distance = Hex(*a_hex).distance(Hex(*b_hex))
    return {
        "distance": distance,
        "may_engage": distance <= reaches.meeting(a, b),
        "a_hurts": distance <= reaches.hurting(a, b),
        "b_hurts": distance <= reaches.hurting(b, a),
    }


def flanking(hub, attackers):
    return hexes.flanking(Hex(*hub), [Hex(*attacker) for attacker in attackers])


def grouping(engaged):
    return sorted(sorted([hub, *around]) for hub, around in clashes.group(engaged))


def pyramid_shape(injuries):
    return pyramid.default_shape(injuries)


def called_shots(rows, health, rank, hits, maneuver):
    after = pyramid.Pyramid.whole(rows, health)
    for row, place, amount in hits:
        after = after.hit((row, place), amount)
    result = {"unconscious": after.unconscious, "left": [list(line) for line in after.left]}
    if not after.unconscious:
        result["dv"] = [
            skill_tests.difficulty(Rank.named(rank), after.modifiers(row, maneuver)).value if any(line) else None
            for row, line in enumerate(after.left)
        ]
    return result


def brewing(chemist, part_doses, doses):
    batch = herblore.batch(chemist, [Decimal(dose) for dose in part_doses], doses)
    return {
        "ounces": f"{batch.ounces:.2f}",
        "days": batch.days,
        "tonic_days_sooner": herblore.tonic_days_sooner(batch.herbs),
        "care_days_sooner": herblore.care_days_sooner(batch.herbs),
        "poison_injuries": herblore.poison_injuries(batch.herbs),
    }


def potency(made_on, today):
    return herblore.potent(made_on, today)


def applicants(search, days, caravanner):
    return retainers.applicants(retainers.Search(search), days, caravanner)


def followers(d3s, has):
    return retainers.followers_gained(retainers.follower_dice(len(d3s)).throw(no_die, sum(d3s)).total, has)


def arena(a, b, stake, skin):
    first, second = ([bookmaking.Figures(**figures) for figures in side] for side in (a, b))
    on_a, on_b = bookmaking.side_number(first, second, skin), bookmaking.side_number(second, first, skin)
    profits = {"profit_on_a": bookmaking.profit(stake, on_a, on_b), "profit_on_b": bookmaking.profit(stake, on_b, on_a)}
    return {"a": round(on_a, 4), "b": round(on_b, 4), **profits}


def blackjack(player, dealer, stake, split):
    return cards.net(player, dealer, stake, split)


def dealer_draws(**given):
    return cards.dealer_draws(given["cards"])


def conditions(rank, skill, own, foe_skill, foe):
    def condition(on, **figures):
        if on in (condition_rules.ALL_TESTS, *APTITUDES, "physical", "mental", "social"):
            return condition_rules.Condition(on=on, **figures)
        return condition_rules.Condition(on=condition_rules.NAMED_SKILLS, skills=(on,), **figures)

    def bearer(borne, used):
        return condition_rules.Bearer(
            tuple(condition(**given) for given in borne), used and condition_rules.SkillInUse(**used)
        )

    modifiers = condition_rules.modifiers(bearer(own, skill), bearer(foe, foe_skill))
    return skill_tests.difficulty(Rank.named(rank), modifiers).value


def ladder(ranks, notches, aptitude, against, major):
    rungs = [
        Rung(name, (), row["notches"], Pool(tuple(row["dice"])), row["dv"])
        for name, row in zip("ABCDEF", ranks, strict=True)
    ]
    table = Ladder.of_rows(rungs)
    ability = Ability(notches, aptitude, table)
    dv = skill_tests.difficulty(table[against], skill_tests.circumstances(major, 0)).value
    return {"rank": ability.rank, "dv": dv, "odds": str(ability.odds(dv))}


def duel(player, foe, engaged_first, plays=3000):
    def entrant(pk, side, ability, health, injuries, damage, dr):
        combatant = Combatant(pk, side, ability, reaches.Arms("Sword", damage, 1), dr, is_players=side is Side.PARTY)
        return Entrant(pk, side, Figures(combatant, Body(health, injuries, health)))

    player, foe = dict(player), dict(foe)
    entrants = (
        entrant(1, Side.PARTY, Ability(player.pop("notches"), player.pop("aptitude")), **player),
        entrant(2, Side.FOES, Ability(Rank.named(foe.pop("rank")).notches, 3), **foe),
    )
    first = SIDES[engaged_first]
    engaged = Engaged(1, 2, distance=2) if first is Side.PARTY else Engaged(2, 1, distance=2)
    simulation = Simulation(Setup(entrants, House(), first=first, engagements=(engaged,)))
    dice = random.Random(1)
    endings = [simulation.play(lambda sides: dice.randint(1, sides)) for _ in range(plays)]
    return {
        "wins": sum(ending.winner is Side.PARTY for ending in endings) / plays,
        "dies": sum(ending.states[1] is State.DEAD for ending in endings) / plays,
    }
