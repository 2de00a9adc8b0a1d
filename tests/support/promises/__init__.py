"""Records what a release promises to programs, for tests/sitewide/test_promises.py. See docs/programs.md."""
