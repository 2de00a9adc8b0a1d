"""Commands typed into "Search or do". They only read: each is drawn as a form for a route that a button also uses."""
