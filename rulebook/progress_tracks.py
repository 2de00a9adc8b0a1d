"""A progress track: a few steps that fill by hand, by tests or by passing days."""

FEWEST_STEPS = 2
MOST_STEPS = 12


def moved(filled: int, steps: int, by: int) -> int:
    """How many of the steps are filled after a move. A track stops at empty and at full."""
    return max(0, min(steps, filled + by))


def next_step_day(today: int, due_on: int, days_per_step: int) -> int:
    """The first day after today on which a step falls due. `due_on` is any day on which one does."""
    days_since_a_step = (today - due_on) % days_per_step
    return today - days_since_a_step + days_per_step


def pace_in_words(days_per_step: int) -> str:
    if days_per_step == 1:
        return "every day"
    return f"every {days_per_step} days"
