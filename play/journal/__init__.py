"""The journal: what a viewer may know of, links to it, secret passages, and showing, editing and searching pages."""
