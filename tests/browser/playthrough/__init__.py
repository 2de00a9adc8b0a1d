"""The chapters of `test_playthrough`. Each goes on from the game as the last one left it."""

import pytest

pytest.register_assert_rewrite(
    *(f"{__name__}.{name}" for name in ("evening", "fights", "games", "season", "setting_up"))
)
