"""Skills, trades, gear, people and creatures, with their injuries and purses."""
