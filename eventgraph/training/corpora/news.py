"""The Wikinews articles of the public data."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path


def articles(folder: Path) -> Iterator[str]:
    for path in sorted(folder.glob("wikinews_*")):
        with path.open(encoding="utf-8", newline="") as lines:
            for row in csv.DictReader(lines) if path.suffix == ".csv" else map(json.loads, lines):
                yield f"{row['title']}\n\n{row['text']}"
