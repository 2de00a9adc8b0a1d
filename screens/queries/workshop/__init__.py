"""What the workshop shows: how two sets of rules differ, whom that touches, and what each leads to."""
