"""Plays rehearsals away from the requests, in a process of its own. Nothing here knows of Django or the database.

A page hands `schedule` one of the `questions`, and is told at once how far it has got. The schedule's thread gives each
question short turns on the `worker`, for as long as a page keeps asking.
"""
