"""Users, campaigns, members, access, house rules, the date, the log with undo, and live updates."""
