"""The fitted parts of linking. `python -m eventgraph.training linking` writes them."""

import json
from functools import cache
from pathlib import Path
from typing import Any

WEIGHTS_FILE = Path(__file__).with_suffix(".json")


@cache
def linking_weights() -> Any:
    return json.loads(WEIGHTS_FILE.read_bytes())
