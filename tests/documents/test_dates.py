from datetime import datetime, timedelta, timezone

import pytest
from helpers import read_sources
from hypothesis import given, settings
from hypothesis import strategies as st

from eventgraph.documents.dates import parse_date
from eventgraph.errors import InputError

SPELLINGS = {
    "2024-03-05T00:00:00": [
        *("March 5, 2024", "5th of March 2024", "Tues., Mar. 5, 2024", "March 5, 2024 Tuesday", "05MAR2024"),
        *("5-Mar-24", "Mar-05-24", "2024/3/5", "20240305", "20240305.0", "45356", "2024 March 5", "Mar 5 '24"),
    ],
    "2024-03-05T22:30:00": [
        *("2024-03-05 22:30", "5 March 2024 at 10.30pm", "10:30 p.m., March 5, 2024", "202403052230"),
        *("05MAR2024:22:30:00", "March 5, 2024 22:30 IST", "22:30 MAR 5 2024", "5 March 2024 - 22h30"),
    ],
    "2024-03-05T22:30:00+00:00": [
        *("2024-03-05T22:30:00.123Z", "Tue 5 Mar 2024 22.30 GMT", "2024-03-05 22:30:00 +0000 UTC", "20240305T223000Z"),
        *("Tue Mar 05 22:30:00 +0000 2024", "1709677800", "1709677800.0", "1709677800000", "1709677800000000000"),
    ],
    "2024-03-05T22:30:00+01:00": [
        "Tue Mar 05 2024 22:30:00 GMT+0100 (Central European Standard Time)",
        *("2024-03-05T22:30:00+01:00[Europe/Paris]", "2024-03-05 22:30 UTC+1", "2024-03-05 22:30 Europe/Paris"),
    ],
    "2024-03-05T22:30:00-05:00": ["Tue, 05 Mar 2024 22:30:00 -0500", "March 5, 2024 10:30 PM ET"],
    "2024-07-05T00:15:00-04:00": ["July 5, 2024, 12:15 a.m. ET", "Fri Jul  5 00:15:00 EDT 2024"],
    "2014-08-17T17:00:00-07:00": ["08/17/14 17:00 PM (PDT)", "17.08.2014 5pm PDT"],
    "2000-01-01T00:00:00+00:00": ["946684800000"],
}


@pytest.mark.parametrize(("text", "meant"), [(text, meant) for meant, texts in SPELLINGS.items() for text in texts])
def test_a_date_is_read_with_its_time_and_zone(text, meant):
    assert parse_date(text).isoformat() == meant


@pytest.mark.parametrize(
    "text",
    [
        *("March 5-6, 2024", "5-6 March 2024", "March 15-16", "Tuesday March 2024", "March 2024", "2024", "March 5"),
        *("5 and 6 March 2024", "2024-02-30", "2024-13-05", "2024-03-05 25:10", "202413051030", "0001-01-01T00:00:00Z"),
        *("2024-03-05/2024-03-06", "March/April 2024", "1 2 3", "10:30", "2024-W10", "May 5 2024 killed", ""),
    ],
)
def test_a_date_that_is_not_understood_is_refused(text):
    with pytest.raises(InputError, match="is not a date"):
        parse_date(text)


def test_a_date_against_the_given_order_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("date,text\n25/03/2024,A.\n04/03/2024,B.\n5 March 2024,C.\n")
    documents, (failure,) = read_sources(tmp_path / "a.csv", "month-first")
    assert [each.date for each in documents] == [datetime(2024, 4, 3), datetime(2024, 3, 5)]
    assert "is not month-first" in failure.reason


@settings(derandomize=True)
@given(
    st.datetimes(datetime(1900, 1, 1), datetime(2100, 1, 1)),
    st.integers(-48, 56),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S%:z", "%a, %d %b %Y %H:%M:%S %z", "%B %d, %Y at %I:%M:%S %p GMT%z"]),
)
def test_a_moment_that_is_written_is_read_back(moment, quarters, form):
    moment = moment.replace(microsecond=0, tzinfo=timezone(timedelta(minutes=15 * quarters)))
    assert parse_date(moment.strftime(form)).isoformat() == moment.isoformat()


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("March 5, 2024 at noon", "2024-03-05T12:00:00"),
        ("March 5, 2024 10:00 PM Eastern Time", "2024-03-05T22:00:00-05:00"),
        ("5 March 2024, 1030 GMT", "2024-03-05T10:30:00+00:00"),
        ("2024-03-05Z", "2024-03-05T00:00:00+00:00"),
        ("2024-03-05+01:00", "2024-03-05T00:00:00+01:00"),
    ],
)
def test_other_spellings_of_a_time_or_zone(text, moment):
    assert parse_date(text).isoformat() == moment


@pytest.mark.parametrize(
    ("clock", "meant"),
    [
        *((span, "10:00:00") for span in ("10:00-11:00", "10:00 – 11:30", "10am-11am", "10:00-1:00 pm", "10:00-15:00")),
        ("10:00-11:00 pm", "22:00:00"),
        ("10:00-11:00 GMT", "10:00:00+00:00"),
        ("22:30-05:00", "22:30:00-05:00"),
        ("03:00 -05:00", "03:00:00-05:00"),
        ("T10:00-11:00", "10:00:00-11:00"),
        ("03:00:00-05:00", "03:00:00-05:00"),
        ("10:00 Etc/GMT+5", "10:00:00-05:00"),
        ("10:00 Etc/GMT-10", "10:00:00+10:00"),
        ("10:00 [Etc/GMT+5]", "10:00:00-05:00"),
        ("10:00 GMT+5", "10:00:00+05:00"),
    ],
)
def test_an_offset_is_told_from_a_span_and_from_a_zones_name(clock, meant):
    assert parse_date(f"2024-03-05 {clock}").isoformat() == f"2024-03-05T{meant}"


@pytest.mark.parametrize(
    ("column", "order", "first"),
    [
        (["24-03-05"], "year-first", "2024-03-05"),
        (["24/03/05"], "year-first", "2024-03-05"),
        (["24-03-05"], "day-first", "2005-03-24"),
        (["24-03-05", "99-12-31"], None, "2024-03-05"),
        (["24-03-05", "25-03-2005"], None, "2005-03-24"),
        ([f"24-03-{day:02}" for day in range(5, 12)], None, "2024-03-05"),
        ([f"{day:02}-03-24" for day in range(9, 16)], None, "2024-03-09"),
        (["05/03/24", "25/03/24"], None, "2024-03-05"),
    ],
)
def test_a_short_year_is_placed_by_its_column_or_the_option(tmp_path, column, order, first):
    (tmp_path / "a.csv").write_text("date,text\n" + "".join(f"{each},A.\n" for each in column))
    documents, failures = read_sources(tmp_path / "a.csv", order)
    assert (documents[0].iso_date, failures) == (first, [])


@pytest.mark.parametrize("text", ["24-03-05", "24-03-05 10:30", "24-03-05T10:30:00Z"])
def test_a_short_year_that_could_be_at_either_end_is_refused(text):
    with pytest.raises(InputError, match="could be day-first or year-first"):
        parse_date(text)
