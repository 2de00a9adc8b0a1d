"""Fills in what characters stored by an older version lack. A migration and the campaign file both call these.

They take one campaign's rows as plain dictionaries, with each link as an id, and change the characters' in place.
"""

from collections import defaultdict
from typing import Any

from characters.crests import least_used_hue
from characters.queries.names import ends_in_a_letter

Rows = list[dict[str, Any]]


def give_colours(characters: Rows, retainers: Rows) -> None:
    """Those in play get the first colours, so that they are the last to share one. Retainers wear their employer's."""
    party = [row for row in characters if not row["is_npc"]]
    taken = [row["colour"] for row in party if row.get("colour")]
    for row in sorted(party, key=lambda row: (row["status"] != "active", row["id"])):
        if not row.get("colour"):
            row["colour"] = least_used_hue(taken)
            taken.append(row["colour"])

    colours = {row["id"]: row["colour"] for row in party}
    employers = {row["character"]: row["employer"] for row in retainers}
    for row in characters:
        if not row.get("colour"):
            row["colour"] = colours.get(employers.get(row["id"]), "")


def mark_goons(characters: Rows, retainers: Rows, tracks: Rows, skills: Rows) -> None:
    """Nothing recorded how an NPC was made, so this goes by the traces that inventing and spawning leave."""
    roles = {skill["id"]: skill["role"] for skill in skills}
    roles_trained = defaultdict(set)
    for track in tracks:
        roles_trained[track["character"]].add(roles[track["skill"]])
    serving = {row["character"] for row in retainers}

    for row in characters:
        could_be_one = row["is_npc"] and not row["origin"] and row["id"] not in serving
        is_nameless = ends_in_a_letter(row["name"]) or row["name"] == row["alias"]
        only_fights = row["kind"] is None and roles_trained[row["id"]] == {"combatant"}
        row["is_goon"] = bool(could_be_one and (is_nameless or only_fights))
