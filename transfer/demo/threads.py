"""The demo's threads: a mystery, a faction's secret scheme, and one with no track."""

from campaigns.log.action import acting
from campaigns.models import Member
from journal.queries.prose import as_stored
from threads.actions import threads
from threads.models import Thread


def add_threads(gm: Member) -> None:
    with acting(gm) as action:
        lamp = Thread(name="The lamp in room four", secret=False)
        lamp.description = "It burns all night, in a room that nobody has rented."
        threads.add(action, lamp)

        scheme = Thread(name="The Low Tide buys a ship", steps=4, filled=2, days_per_step=7)
        scheme.description = as_stored(action, "[[The Low Tide]] is calling in every debt on the waterfront.")
        scheme.gm_notes = "When it is full they sail, and take their secrets with them."
        threads.add(action, scheme)

        mystery = Thread(name="Who holed the Gannet?", secret=False, steps=6, filled=2, unit="clues")
        mystery.description = as_stored(
            action, "She sank at her mooring on a calm night. Someone at [[The Eel Market]] saw a light aboard."
        )
        mystery.gm_notes = as_stored(action, "[[The Low Tide]] wants the wreck cheap. At six clues, name the diver.")
        threads.add(action, mystery)
