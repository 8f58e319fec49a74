"""Trigger words that news needs and that FrameNet lacks, and words that WordNet must not add."""

import tomllib
from pathlib import Path

# WordNet leads from a type to these words by a sense that news seldom means.
_MISLEADING = (
    "accrete.v accretion.n conservation.n derive.v determination.n downgrade.v elements.n enterprise.n harry.v "
    "hurdle.v marathon.n mitigate.v offence.n operations.n precaution.n scoring.n slight.n slug.v sub.v takedown.n "
    "telescope.v upgrade.v vapour.n wind.n workflow.n"
)

ADDED_UNITS: dict[str, list[str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
# WordNet has no say on these.
SETTLED_UNITS = frozenset(_MISLEADING.split()).union(*ADDED_UNITS.values())
