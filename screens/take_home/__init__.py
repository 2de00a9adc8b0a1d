"""A player's copy of their game, in one HTML file that needs no server and no script.

`contents` gathers it with the site's own queries and regions. `inert` takes out of their HTML whatever would need the
server, and `pictures` and `icons` put into the file what that HTML would have asked for.
"""
