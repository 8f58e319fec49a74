"""Telling YAML from prose.

A parser cannot, because an interview with "Q:" and "A:" lines is valid YAML. So the layout has to show it.
"""

import re

from eventgraph.documents.columns import Options, fields_of

_KEY = re.compile(r"(?:- +)?(?P<name>[^\W\d][\w.-]*):(?: +(?P<value>.*))?")
_NESTED_KEY = re.compile(r" +(- +)?[a-z_][\w.-]+:( |$)")
_OPENS_A_BLOCK = re.compile(r"[|>][+-]?")
_LONGEST_SETTING = 3  # words


def is_yaml(head: str, is_whole: bool) -> bool:
    """Whether the start of a file is all keys and values, laid out as no article is."""
    lines = [line.rstrip() for line in head.split("\n")[: None if is_whole else -1]]
    lines = [line for line in lines if line and not line.startswith("#")]
    if not (keys := _outer_keys(lines)):
        return False
    text_names = fields_of(tuple(keys), Options()).get("text", [])
    if any(_OPENS_A_BLOCK.fullmatch(keys[name]) for name in text_names):
        return True
    if not all(name[0].islower() and len(name) > 1 for name in keys):  # speakers and header lines
        return False
    is_record = len(keys) > 1 and any(keys[name] for name in text_names)
    is_settings = len(keys) > 2 and all(len(line.split()) <= 1 + _LONGEST_SETTING for line in lines)
    is_nested = sum(bool(_NESTED_KEY.match(line)) for line in lines) > 1
    return is_record or is_settings or is_nested


def _outer_keys(lines: list[str]) -> dict[str, str]:
    """The keys at the margin with their values, or none if any line belongs to no key."""
    keys: dict[str, str] = {}
    is_under_a_key = False
    for line in lines:
        if key := _KEY.fullmatch(line):
            keys[key["name"]] = key["value"] or ""
            is_under_a_key = True
        elif line in ("---", "..."):  # which can end an article's front matter
            is_under_a_key = False
        elif not (is_under_a_key and line.startswith((" ", "- "))):
            return {}
    return keys
