"""Which of FrameNet's frames are event types."""

import re
from pathlib import Path

# Happenings that news reports and the list of Li et al. leaves out. The choice is model-made.
ADDED_TYPES = frozenset(
    {
        "Amalgamation",
        "Assessing",
        "Becoming_visible",
        "Communicate_categorization",
        "Compliance",
        "Emphasizing",
        "Estimating",
        "Expansion",
        "Experiencer_obj",
        "Explaining_the_facts",
        "Forgiveness",
        "Getting_triggered",
        "Locale_closure",
        "Medical_intervention",
        "Preventing_or_letting",
        "Prohibiting_or_licensing",
        "Surpassing",
        "Take_place_of",
        "Weather",
    }
)


def read_paper_list(path: Path) -> dict[str, frozenset[str]]:
    """Types with their roles, from a list that Li et al. released: `Attack  (Assailant, Victim, )` on each line."""
    rows = re.findall(r"^(\S+)\s+\((.*)\)", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return {name: frozenset(filter(None, map(str.strip, roles.split(",")))) for name, roles in rows}
