"""The time of day in a written date, with its zone."""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

# Hours from UTC. A name with several meanings in English news, such as IST, is left out, and gives no zone.
_HOURS = {
    "Z": 0, "UT": 0, "UTC": 0, "GMT": 0, "WET": 0,
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,  # as in RFC 822
    "AKST": -9, "AKDT": -8, "HST": -10, "BST": 1, "WEST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3,
    "WAT": 1, "CAT": 2, "SAST": 2, "EAT": 3, "PKT": 5, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9,
    "AWST": 8, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}  # fmt: skip
_REGIONS = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}
_NOT_A_ZONE = "JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC|MON|TUE|WED|THU|FRI|SAT|SUN|ON"
# The number in Etc/GMT+5 is part of the name, which means five hours behind UTC.
_NAME = rf"(?-i:(?!{_NOT_A_ZONE})[A-Z]{{2,4}}|Z|Etc/GMT[+-]\d\d?|[A-Z][a-z]+/[A-Z][\w/]+|gmt|utc|z)(?![a-z])"
_HALF = r"[ap]\.?\s?m\b\.?"
CLOCK = re.compile(
    rf"""
    (?: (?<![\d.]) (?: (?<!\d:) | (?<=\d{{4}}:) ) | (?<=\D\.) ) (?P<hour>\d\d?)
    (?: [:h] (?P<minute>\d\d) (?: :(?P<second>\d\d) (?:[.,]\d+)? )? (?!\d)
      | \. (?P<dotted>\d\d) (?![\d./-])                     # 10.30, but not 10.03.2024
      | (?=\s?{_HALF}) )
    (?: \s* (?P<half>{_HALF}) )?
    (?: ,? \s* (?P<name>{_NAME}) )?
    (?: \s* (?P<sign>[+-]) (?P<zone_hours>[01]?\d) (?: :?(?P<zone_minutes>[0-5]\d) )? (?![\d/.-]) )?
    (?: \s* [(\[] (?P<bracketed>[a-z][\w\ /+:-]*) [)\]] | \s+ (?P<repeated>{_NAME}) )?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_SPAN = re.compile(
    rf"""
    (?<![\w:.+-]) (?P<start>\d\d?:\d\d | \d\d?(?=\s?{_HALF})) \s? (?P<half>{_HALF})?
    (?P<dash> \s?[-–—]\s? | \sto\s )
    (?P<end>\d\d?:\d\d | \d\d?(?=\s?{_HALF})) (?![\d:]) (?: \s? (?P<end_half>{_HALF}) )?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_HALF_A_DAY = 12 * 60


def without_end_of_span(text: str) -> str:
    """The text with "10:00-11:00" cut to its start, so that the end is not taken for an offset from UTC."""
    span = _SPAN.search(text)
    if not span or _is_offset(span):
        return text
    half = span["half"] or span["end_half"] or ""
    if half and not span["half"] and _minutes(span["start"]) % _HALF_A_DAY > _minutes(span["end"]) % _HALF_A_DAY:
        half = "am" if half[0] in "pP" else "pm"  # 11:00-1:00 pm
    return f"{text[: span.start()]}{span['start']} {half}{text[span.end() :]}"


def _is_offset(span: re.Match[str]) -> bool:
    """As in "03:00 -05:00", whose sign stands apart, or "22:30-05:00", which would run backwards."""
    if span["end_half"] or _minutes(span["end"]) > _HALF_A_DAY:
        return False
    start = _minutes(span["start"]) + _HALF_A_DAY * (span["half"] or "").lower().startswith("p")
    has_two_digits = len(span["end"]) == len("05:00")
    is_set_apart = span.string[: span.start("end")].endswith(" -")
    return is_set_apart or (span["dash"] == "-" and has_two_digits and _minutes(span["end"]) <= start)


def _minutes(spelt: str) -> int:
    hour, _, minute = spelt.partition(":")
    return int(hour) * 60 + int(minute or 0)


def at_clock(day: date, clock: re.Match[str]) -> datetime:
    """The moment of `day` that a match of CLOCK names. Raises ValueError for a time such as 25:70."""
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:  # "17:00 PM" says the same thing twice
        hour = hour % 12 + (12 if clock["half"][0] in "pP" else 0)
    minute = int(clock["minute"] or clock["dotted"] or 0)
    moment = datetime.combine(day, time(hour, minute, int(clock["second"] or 0)))
    return moment.replace(tzinfo=_zone(clock, moment))


def _zone(clock: re.Match[str], moment: datetime) -> tzinfo | None:
    if clock["sign"]:
        offset = timedelta(hours=int(clock["zone_hours"]), minutes=int(clock["zone_minutes"] or 0))
        return timezone(offset if clock["sign"] == "+" else -offset)
    name = clock["name"] or clock["bracketed"] or ""
    if name.upper() in _HOURS:
        return timezone(timedelta(hours=_HOURS[name.upper()]))
    if name in _REGIONS or "/" in name:
        try:
            return timezone(ZoneInfo(_REGIONS.get(name, name)).utcoffset(moment) or timedelta())
        except ZoneInfoNotFoundError:
            return None
    return None
