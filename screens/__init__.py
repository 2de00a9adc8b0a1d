"""Pages that gather several apps: the dashboard, the sheet, the TV, the log, search and the rules."""
