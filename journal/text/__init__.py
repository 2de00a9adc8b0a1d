"""A page's text as a string: its links, its Markdown and its secret passages. Nothing here reads the database."""
