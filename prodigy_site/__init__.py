"""Settings, root URLs and the launcher."""
