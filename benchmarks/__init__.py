"""`python3 manage.py benchmark`. docs/performance.md has the method and the figures."""
