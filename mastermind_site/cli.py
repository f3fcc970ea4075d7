"""The entry points behind `manage.py` and the installed `mastermind` command."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import cast

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

from mastermind_site import __version__


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):  # Django would give its own.
        print(__version__)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mastermind_site.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("MASTERMIND_DEBUG", "true")
    if sys.argv[1:2] in (["serve"], ["backup"], ["restore"], ["player_link"]):
        # They print paths or names, and on Windows a file or a pipe takes only some letters.
        cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    try:
        # Django would put off a fault in the settings, and report it as an unknown command.
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"Cannot use the database: {str(error).splitlines()[0]}")


def serve_by_default() -> None:
    """With no command, or with only the flags of `serve`, it serves."""
    first = sys.argv[1] if len(sys.argv) > 1 else ""
    if not first or (first.startswith("-") and first not in ("-h", "--help", "--version")):
        sys.argv.insert(1, "serve")
    main()
