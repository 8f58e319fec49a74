"""Records of ACE 2005, as OneIE and TextEE write them, and of PHEE, in the shape that `extract` prints."""

from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from eventgraph.errors import InputError

_PHEE_ROLES = ("Subject", "Treatment", "Effect")


def in_our_shape(record: Mapping[str, Any]) -> Mapping[str, Any]:
    for key, name, convert in (("event_mentions", "OneIE or TextEE", _of_ace), ("annotations", "PHEE", _of_phee)):
        if key in record and "events" not in record:
            try:
                return convert(record)
            except KeyError as error:
                raise InputError(f"it looks like a record of {name}, but has no {error}") from error
            except (TypeError, IndexError, AttributeError, ValueError) as error:
                raise InputError(f"it looks like a record of {name}, but is not one ({error})") from error
    return record


def _of_ace(record: Mapping[str, Any]) -> dict[str, Any]:
    """Their offsets count tokens."""
    tokens = record["tokens"]
    starts = list(accumulate((len(token) + 1 for token in tokens), initial=0))

    def span(item: Mapping[str, Any]) -> dict[str, int]:
        if not 0 <= item["start"] < item["end"] <= len(tokens):
            raise ValueError(f"a span runs from token {item['start']} to {item['end']}, of {len(tokens)}")
        return {"start": starts[item["start"]], "end": starts[item["end"]] - 1}

    entities = {each.get("id"): each for each in record.get("entity_mentions", ())}
    events = [
        {
            "type": event["event_type"],
            "trigger": span(event["trigger"]),
            "arguments": [
                {"role": each["role"], **span(each if "start" in each else entities[each["entity_id"]])}
                for each in event["arguments"]
            ],
        }
        for event in record["event_mentions"]
    ]
    mentions = [{"type": each["entity_type"], **span(each)} for each in record.get("entity_mentions", ())]
    return {"text": " ".join(tokens), "events": events, "mentions": mentions if "entity_mentions" in record else None}


def _of_phee(record: Mapping[str, Any]) -> dict[str, Any]:
    """Each part of a filler in parts is an argument."""

    def spans(item: Mapping[str, Any]) -> list[dict[str, int]]:
        return [
            {"start": start, "end": start + len(words)}
            for parts, starts in zip(item["text"], item["start"], strict=True)
            for words, start in zip(parts, starts, strict=True)
        ]

    events = [
        {
            "type": event["event_type"],
            "trigger": spans(event["Trigger"])[0],
            "arguments": [{"role": role, **at} for role in _PHEE_ROLES if role in event for at in spans(event[role])],
        }
        for annotation in record["annotations"]
        for event in annotation["events"]
    ]
    return {"text": record["context"], "events": events}
