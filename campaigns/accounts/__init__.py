"""Signing in: GMs' accounts, players' links, sessions and cookies."""
