"""Importing this stops a Python that cannot run Mastermind. Even Python 2 can read this file."""

import sys

OLDEST = (3, 11)
NEWEST = (3, 15)  # The pinned NumPy and granian are not built for any later one.

if not OLDEST <= sys.version_info[:2] <= NEWEST:
    versions = (".".join(map(str, version)) for version in (OLDEST, NEWEST, sys.version_info[:2]))
    sys.exit("Mastermind needs a Python from {} to {}, and this is {}.".format(*versions))
