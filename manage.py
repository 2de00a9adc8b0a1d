#!/usr/bin/env python3
"""Runs a command of the project, after installing what it needs. Start with: python3 manage.py play --demo"""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this line is for the Pythons that cannot run the rest
        sys.exit("Prodigy needs Python 3.11 or newer.")

    from prodigy_site.bootstrap import ensure_dependencies

    ensure_dependencies(for_tests=sys.argv[1:2] in (["test"], ["benchmark"]))

    from prodigy_site.cli import main

    main()
