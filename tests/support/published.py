"""Figures from the literature on Mastermind. The file names the source of each."""

import json
from pathlib import Path

PUBLISHED = json.loads((Path(__file__).parents[1] / "data" / "published.json").read_text())
