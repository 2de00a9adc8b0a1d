"""A prepared or running fight as the plain values that a simulation starts from. They hold its secrets."""

from dataclasses import fields, replace

from combat.models import Fighter
from combat.queries.fight_state import FightState
from combat.queries.stats import Stats
from rulebook.battle.setups import Engaged, Entrant, Figures, Marks, Setup, WaitingBlow, WaitingHit, WaitingShot
from rulebook.clash import Side


def setup_of(fight_state: FightState) -> Setup:
    """Those out of sight are put in sight. The GM's rulings on single rolls, and attempts to leave, are left out."""
    assert fight_state.viewer.is_gm
    fight = fight_state.fight
    setup = Setup(
        entrants=tuple(_entrant(fight_state, fighter) for fighter in fight_state.fighters.values()),
        house=fight_state.house,
        has_map=fight.has_map,
        ground=fight_state.ground,
        friendly=fight.friendly,
    )
    if not fight.round:
        first = None
        if fight.first_is_picked or fight.starts_engaged:
            first = Side(fight.first)
        return replace(setup, first=first, pairs_off=fight.starts_engaged, paired_at=1)
    hits = []
    for hit, choices in fight_state.hits().items():
        blows = tuple(WaitingBlow(blow.striker_id, blow.victim_id, blow.damage) for blow in choices)
        hits.append(WaitingHit(hit.chooser_id, blows))
    return replace(
        setup,
        first=Side(fight.first),
        round=fight.round,
        phase=fight.phase,
        engagements=tuple(Engaged(link.attacker_id, link.defender_id, link.distance) for link in fight_state.links()),
        hits=tuple(hits),
        shots=tuple(
            WaitingShot(shot.shooter_id, shot.target_id, shot.past_range, shot.into_a_clash)
            for shot in fight_state.shots()
        ),
    )


def _entrant(fight_state: FightState, fighter: Fighter) -> Entrant:
    figures = figures_of(fight_state.stats(fighter), fight_state.kit(fighter).shots_left)
    marks = Marks(**{mark.name: getattr(fighter, mark.name) for mark in fields(Marks)})
    return Entrant(fighter.pk, Side(fighter.side), figures, fighter.hex, marks)


def figures_of(stats: Stats, shots_left: int) -> Figures:
    return Figures(
        combatant=stats.combatant,
        body=stats.body,
        pyramid=stats.pyramid,
        usual_speed=stats.usual_speed,
        size=stats.size,
        skill=stats.skill,
        conditions=stats.borne,
        shots_left=shots_left,
        is_player_character=not stats.is_npc,
        is_trained=stats.is_trained,
        morale=stats.morale,
        why_cannot_act=stats.why_cannot_act,
    )
