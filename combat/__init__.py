"""Fights: the hex map, clashes, shots and called shots."""
