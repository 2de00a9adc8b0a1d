"""`python3 manage.py benchmark`. docs/performance.md has the method and the figures.

Start at `running.py`. It has each of the `trees.py` build its campaigns (`building.py`), serves them (`sites.py`),
takes the `measures/` through stand-ins for browsers (`browser.py`, `table.py`), and prints a table (`report.py`).
"""
