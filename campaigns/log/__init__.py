"""The action, through which every write goes, with its log and its undo."""
