"""What a player sees at the top of every page. Templates have this module as `phone`."""
