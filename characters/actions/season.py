"""Days while they pass. Everyone is loaded once, stepped in memory and written once, and is then told a digest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

from django.db import models

from campaigns.log.action import Action
from campaigns.text.alphabet import name_order
from characters.actions import purses, tallies
from characters.actions.daily_dice import DailyDice
from characters.actions.purses import Holder
from characters.models import Activity, Character, Skill
from characters.queries import queues
from characters.queries.audiences import privately
from characters.queries.names import listed
from characters.wording import counted
from rulebook import insight
from rulebook.dice import pick


@dataclass
class Decision:
    """A question for the GM. Until it is answered, the days pass as if the first option had been picked."""

    key: str
    question: str
    options: dict[str, str]
    answer: str | None

    @property
    def outcome(self) -> str:
        first_option, *_ = self.options
        return self.answer or first_option


@dataclass
class Digest:
    notches_before: dict[Skill, int] = field(default_factory=dict)
    tallies: int = 0
    paid: Counter[str] = field(default_factory=Counter)
    counts: Counter[str] = field(default_factory=Counter)
    """Anything else worth a number, under words with a place for it, such as "{} dose brewed|{} doses brewed"."""


class Season:
    def __init__(self, action: Action, characters: Iterable[Character], answers: Mapping[str, str]) -> None:
        self.action = action
        self.answers = answers
        self.characters = {character.pk: character for character in characters}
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
            decision = Decision(key, f"{self.action.date()}: {question}", options, answer=None)
            answer = self.answers.get(key, "")
            if answer in options or answer in also_valid:
                decision.answer = answer
            self.decisions[key] = decision
        return self.decisions[key].outcome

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
            able = {name: f"Pay from {other}'s purse" for name, other in others.items() if other.purse >= bronze}
            due = self.action.coins(bronze)
            held = self.action.coins(purse.purse)
            question = f"{payer} must pay {due} for {what}, and {purse}'s purse holds {held}."
            answer = self.decide(f"{key}-{attempt}", question, otherwise | able, also_valid=others)
            if answer in otherwise:
                return answer
            purse = others.get(answer, purse)  # If its owner has died since, the GM is asked again.
        if bronze:
            purse.purse -= bronze
            self.changed(purse, "purse")
            if purse is not payer:
                what = f"{payer}'s {what}"
            self.digests[purse].paid[what] += bronze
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
        track = character.track(skill)
        digest = self.digests[character]
        digest.notches_before.setdefault(skill, track.notches)
        digest.tallies += marks
        after = insight.settle(track.notches + notches, track.tallies + marks, self.action.house)
        track.notches = after.notches
        track.tallies = after.tallies
        if track.pk:
            self.changed(track, "notches", "tallies")
        else:
            tallies.store(track)

    def finish(self) -> None:
        for row, columns in self._changed.items():
            row.save(update_fields=columns)
        for holder, digest in self.digests.items():
            if words := self._summary(holder, digest):
                text = f"{purses.subject(holder)}: {'; '.join(words)}."
                self.action.tell("digest", text, purses.audience(holder), about=[holder])
        if healed := list(dict.fromkeys(self.bystanders_healed)):
            self.action.tell("digest", f"Elsewhere, injuries heal for {listed(healed)}.", about=healed)

    def _summary(self, holder: Holder, digest: Digest) -> list[str]:
        coins = self.action.coins
        words = []
        if isinstance(holder, Character) and (gains := _notches_gained(holder, digest)):
            words.append(f"notches in {', '.join(gains)}")
        if digest.tallies:
            words.append(counted(digest.tallies, "tally", "tallies"))
        words += [_filled_in(text, number) for text, number in digest.counts.items()]
        if digest.paid:
            paid = ", ".join(f"{coins(bronze)} for {what}" for what, bronze in digest.paid.items())
            left = coins(holder.purse) if holder.purse else "an empty purse"
            words.append(f"paid {paid}, leaving {left}")
        return words


def _notches_gained(character: Character, digest: Digest) -> list[str]:
    gains = []
    for skill in sorted(digest.notches_before, key=lambda skill: name_order(skill.name)):
        before = digest.notches_before[skill]
        now = character.track(skill).notches
        if now > before:
            gains.append(f"{skill} {before} → {now}")
    return gains


def _filled_in(words: str, number: int) -> str:
    """A key of `Digest.counts` with its number. It holds one wording, or the singular and the plural."""
    wordings = words.split("|")
    wording = wordings[0] if number == 1 else wordings[-1]
    return wording.replace("{}", str(number), 1)
