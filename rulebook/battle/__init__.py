"""The engine of a fight's round. Real fights, rehearsals and the arena's true chance all run it.

It decides, and leaves two things to whoever runs it: keeping the record (`Recorder`) and throwing dice (`Roller`).
The site does both with rows, the log and real dice. `simulation` does both in memory.
"""
