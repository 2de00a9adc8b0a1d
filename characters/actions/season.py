"""Days while they pass. Everyone is loaded once, stepped in memory and written once, and is then told a digest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

from django.db import models

from campaigns.log.action import Action, Audience
from campaigns.text.alphabet import name_order
from characters.actions import tallies
from characters.actions.daily_dice import DailyDice
from characters.actions.purses import Holder
from characters.models import Activity, Character, Skill
from characters.queries import queues
from characters.queries.audiences import privately
from characters.queries.names import listed
from rulebook import insight
from rulebook.dice import pick


@dataclass
class Decision:
    """A question for the GM. Until it is answered, the days pass as if the first option had been picked."""

    key: str
    question: str
    options: dict[str, str]
    answer: str | None


@dataclass
class Digest:
    notches_before: dict[Skill, int] = field(default_factory=dict)
    tallies: int = 0
    paid: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    """Anything else worth a number, under words with a place for it, such as "{} dose brewed|{} doses brewed"."""


class Season:
    def __init__(self, action: Action, characters: Iterable[Character], answers: Mapping[str, str]) -> None:
        self.action, self.answers = action, answers
        self.characters = {one.pk: one for one in characters}
        self.skills = list(Skill.objects.filter(campaign=action.campaign))
        activities = Activity.objects.filter(campaign=action.campaign, character__in=self.characters)
        self.queues = queues.by_character(activities.select_related("skill"))
        self.decisions: dict[str, Decision] = {}
        self.digests: dict[Holder, Digest] = defaultdict(Digest)
        self.rested: set[Character] = set()
        """Who has spent this day somewhere restful."""
        self.bystanders_healed: list[Character] = []
        self.fell_due: list[tuple[int, str]] = []
        """Dated things that a preview lists, and that the log only sums up in its digests."""
        self.real_dice: dict[str, DailyDice] = {}
        self._changed: dict[models.Model, set[str]] = defaultdict(set)

    def changed(self, row: models.Model, *columns: str) -> None:
        """Write these columns of a row at the end."""
        self._changed[row].update(columns)

    def forget(self, row: models.Model) -> None:
        """Call before deleting a row."""
        self._changed.pop(row, None)

    def tell(self, character: Character, text: str, kind: str = "downtime") -> None:
        self.action.tell(kind, text, privately(character), about=[character])

    def falls_due(self, text: str) -> None:
        self.fell_due.append((self.action.today, text))

    def is_bystander(self, character: Character) -> bool:
        """An NPC with no part in these days, such as a foe from an old fight. The calendar does not follow them."""
        return not (character.is_players or self.queues.get(character.pk) or character in self.digests)

    def drop(self, activity: Activity) -> None:
        self.queues[activity.character_id].remove(activity)
        self.forget(activity)
        activity.delete()

    def give_up(self, character: Character, activity: Activity, why: str) -> None:
        self.tell(character, f"{character} gives up “{activity.label}”: {why}.")
        self.drop(activity)

    def decide(self, key: str, question: str, options: dict[str, str], also_valid: Iterable[str] = ()) -> str:
        """Ask once. The answer holds for the rest of these days."""
        if key not in self.decisions:
            answer = self.answers.get(key, "")
            is_valid = answer in options or answer in also_valid
            self.decisions[key] = Decision(
                key, f"{self.action.date()}: {question}", options, answer if is_valid else None
            )
        decision = self.decisions[key]
        return decision.answer or next(iter(decision.options))

    def living_party(self) -> dict[str, Character]:
        """By their ids, as the options of a decision."""
        return {str(pk): member for pk, member in self.characters.items() if member.in_play and not member.is_npc}

    def pick_skill(self, character: Character, activity: Activity, skills: list[Skill]) -> Skill:
        """A day's random skill: by the next of the real dice that the GM typed for this activity, or else rolled."""
        key = f"dice{activity.pk}"
        if key not in self.real_dice:
            question = f"{character}, “{activity.label}”"
            self.real_dice[key] = DailyDice(key, question, list(map(str, skills)), self.answers.get(key, ""))
        face = self.real_dice[key].next_face()
        if face is None:
            return skills[pick(self.action.die, len(skills))]
        self.digests[character].counts["{} day by real dice|{} days by real dice"] += 1
        return skills[face - 1]

    def charge(self, payer: Character, bronze: int, what: str, key: str, otherwise: dict[str, str]) -> str:
        """Take money, and return "paid". If the purse is short, the GM picks another purse or one of `otherwise`."""
        purse: Holder = payer
        for attempt in count():
            if purse.purse >= bronze:
                break
            others: dict[str, Holder] = {"party": self.action.campaign.party, **self.living_party()}
            able = {name: f"Pay from {one}'s purse" for name, one in others.items() if one.purse >= bronze}
            due, held = self.action.coins(bronze), self.action.coins(purse.purse)
            question = f"{payer} must pay {due} for {what}, and {purse}'s purse holds {held}."
            answer = self.decide(f"{key}-{attempt}", question, otherwise | able, also_valid=others)
            if answer in otherwise:
                return answer
            purse = others.get(answer, purse)  # If its owner has died since, the GM is asked again.
        if bronze:
            purse.purse -= bronze
            self.changed(purse, "purse")
            self.digests[purse].paid[what if purse is payer else f"{payer}'s {what}"] += bronze
        return "paid"

    def charge_for(self, character: Character, activity: Activity, bronze: int, what: str) -> bool:
        """Pay for a day of an activity, and return whether it goes ahead."""
        otherwise = {"drop": f"Give up “{activity.label}”", "waive": "Waive it"}
        answer = self.charge(character, bronze, what, f"pay{activity.pk}", otherwise)
        if answer == "drop":
            self.give_up(character, activity, "there is no money for it")
        elif answer == "waive":
            self.digests[character].counts[f"{{}} bronze for {what} waived by the GM"] += bronze
        return answer != "drop"

    def learn(self, character: Character, skill: Skill, notches: int = 0, marks: int = 0) -> None:
        """Gain trained notches or tallies, and spend whatever tallies can then be spent."""
        track, digest = character.track(skill), self.digests[character]
        digest.notches_before.setdefault(skill, track.notches)
        digest.tallies += marks
        after = insight.settle(track.notches + notches, track.tallies + marks, self.action.house)
        track.notches, track.tallies = after.notches, after.tallies
        if track.pk:
            self.changed(track, "notches", "tallies")
        else:
            tallies.store(track)

    def finish(self) -> None:
        for row, columns in self._changed.items():
            row.save(update_fields=columns)
        for holder, digest in self.digests.items():
            if words := self._summary(holder, digest):
                to = privately(holder) if isinstance(holder, Character) else Audience(players=True)
                name = holder.name if isinstance(holder, Character) else "The party"
                self.action.tell("digest", f"{name}: {'; '.join(words)}.", to, about=[holder])
        if healed := list(dict.fromkeys(self.bystanders_healed)):
            self.action.tell("digest", f"Elsewhere, injuries heal for {listed(healed)}.", about=healed)

    def _summary(self, holder: Holder, digest: Digest) -> list[str]:
        coins, words = self.action.coins, []
        if isinstance(holder, Character):
            skills = sorted(digest.notches_before, key=lambda skill: name_order(skill.name))
            now = {skill: holder.track(skill).notches for skill in skills}
            gains = [
                f"{skill} {digest.notches_before[skill]} → {count}"
                for skill, count in now.items()
                if count > digest.notches_before[skill]
            ]
            words += [f"notches in {', '.join(gains)}"] * bool(gains)
        words += [f"{digest.tallies} {'tally' if digest.tallies == 1 else 'tallies'}"] * bool(digest.tallies)
        words += [_counted(text, number) for text, number in digest.counts.items()]
        if digest.paid:
            paid = ", ".join(f"{coins(bronze)} for {what}" for what, bronze in digest.paid.items())
            words.append(f"paid {paid}, leaving {coins(holder.purse) if holder.purse else 'an empty purse'}")
        return words


def _counted(words: str, number: int) -> str:
    return words.split("|")[0 if number == 1 else -1].replace("{}", str(number), 1)
