"""Lets `python -m desktop_app` stand in for `oddsmith`."""

import sys

from desktop_app.cli import main

sys.exit(main())
