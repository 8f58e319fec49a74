from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventgraph.events import Quantity
from eventgraph.interpretation.days import Tense
from eventgraph.interpretation.numbers import number_value
from eventgraph.interpretation.quantities import filler_quantity
from eventgraph.interpretation.times import resolve_time
from eventgraph.language.tokens import tokenize

TUESDAY = date(2024, 3, 5)
TIME_WORDS = """in on from to and since by the last next this past 3 31st 0 2020 1990s May Friday weekend week
    days decade ago first half - ( ) 3:30 pm today 1/2/3""".split()


def days(phrase, today=TUESDAY, is_ahead=False):
    found = resolve_time([token.form for token in tokenize(phrase)], today, Tense.FUTURE if is_ahead else Tense.PAST)
    return found and " ".join(dict.fromkeys(map(str, (found.begin, found.end))))


def place_of(analyser, marked):
    """The sentence, with the first and end word of the part in brackets."""
    (sentence,) = analyser.analyse(marked.replace("[", "").replace("]", ""))
    inside = [i for i, token in enumerate(sentence.tokens) if marked.index("[") <= token.start < marked.index("]") - 1]
    return sentence, inside[0], inside[-1] + 1


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("on Monday", "2024-03-04"),
        ("Tuesday", "2024-03-05"),
        ("last Tuesday", "2024-02-27"),
        ("next Tuesday", "2024-03-12"),
        ("late on Friday night", "2024-03-01"),
        ("at 3:30 p.m. local time (1430 UTC) on Sunday", "2024-03-03"),
        ("yesterday morning", "2024-03-04"),
        ("last night", "2024-03-04"),
        ("three days ago", "2024-03-02"),
        ("last week", "2024-02-26 2024-03-03"),
        ("last month", "2024-02-01 2024-02-29"),
        ("earlier this year", "2024-01-01 2024-12-31"),
        ("in December", "2023-12-01 2023-12-31"),
        ("in June last year", "2023-06-01 2023-06-30"),
        ("on Sept. 11, 2001", "2001-09-11"),
        ("on Sunday, the 3rd of March", "2024-03-03"),
        ("in 1944", "1944-01-01 1944-12-31"),
        ("at the end of 2017", "2017-01-01 2017-12-31"),
        ("by the end of 2017", None),
        ("since Monday", "2024-03-04 2024-03-05"),
        ("from Friday to Sunday", "2024-03-01 2024-03-03"),
        ("between December and February", "2023-12-01 2024-02-29"),
        ("from 1990 to 1995", "1990-01-01 1995-12-31"),
        ("in 2014-2016", "2014-01-01 2016-12-31"),
        ("February 3-5", "2024-02-03 2024-02-05"),
        ("between 3 and 5 June 2020", "2020-06-03 2020-06-05"),
        ("over the weekend", "2024-03-02 2024-03-03"),
        ("on Friday last week", "2024-03-01"),
        ("in the past three days", "2024-03-02 2024-03-05"),
        ("in the 1990s", "1990-01-01 1999-12-31"),
        ("in the first quarter of 2023", "2023-01-01 2023-03-31"),
        ("on 25/12/2023", "2023-12-25"),
        ("on 2023-12-25", "2023-12-25"),
        ("in mid-January", "2024-01-01 2024-01-31"),
        ("two hours ago", "2024-03-05"),
        ("shortly before dawn on Monday", "2024-03-04"),
        ("on 03/04/2023", None),
        ("the next day", None),
        ("two days later", None),
        ("for three years", None),
        ("in two weeks", None),
        ("before 1990", None),
        ("in the last week", "2024-02-27 2024-03-05"),
        ("on February 30", None),
        ("9000 years ago", None),
        ("at dawn", None),
    ],
)
def test_times(phrase, expected):
    assert days(phrase) == expected


def test_tense_says_which_day_is_meant():
    assert days("on Monday", is_ahead=True) == "2024-03-11"
    assert days("in January", is_ahead=True) == "2025-01-01 2025-01-31"
    assert days("by Friday", is_ahead=True) == "2024-03-05 2024-03-08"
    assert days("in two days", is_ahead=True) == "2024-03-07"
    assert days("from Friday to Monday", is_ahead=True) == "2024-03-08 2024-03-11"


@given(st.lists(st.sampled_from(TIME_WORDS), max_size=6), st.none() | st.dates(), st.sampled_from(Tense))
def test_any_words_give_days_in_order_or_nothing(words, today, tense):
    found = resolve_time(words, today, tense)
    assert found is None or found.begin <= found.end


def test_with_no_document_date_only_whole_dates_count():
    assert [days(phrase, None) for phrase in ("Monday", "May 3", "May 3, 2020")] == [None, None, "2020-05-03"]


@given(st.dates(date(1900, 1, 1), date(2100, 1, 1)), st.integers(0, 6), st.booleans())
def test_a_weekday_is_that_day_within_a_week(today, weekday, is_ahead):
    name = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()[weekday]
    day = date.fromisoformat(days(name, today, is_ahead))
    assert day.weekday() == weekday
    assert timedelta(0) <= (day - today if is_ahead else today - day) < timedelta(7)


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("twenty - five", 25),
        ("two hundred and six", 206),
        ("1.5 million", 1_500_000),
        ("two dozen", 24),
        ("1,200", 1200),
        ("5 - 10", None),
        ("two and three", None),
    ],
)
def test_numbers(words, value):
    assert number_value(words.split()) == value


@pytest.mark.parametrize(
    ("marked", "quantity"),
    [
        ("The fire killed [at least 12 people].", Quantity(12, "people")),
        ("They bought it [for $3.5 billion].", Quantity(3_500_000_000, "USD")),
        ("They bought it [for £40m].", Quantity(40_000_000, "GBP")),
        ("Sales fell [6%].", Quantity(6, "percent")),
        ("Police arrested [a 34-year-old man].", None),
        ("The fire killed [10 to 15 people].", None),
        ("The fire killed [several hundred people].", None),
        ("The fire killed [two men and a child].", None),
        ("They won [the 2020 election].", None),
        ("They bought it [for 2.5 mln dlrs].", Quantity(2_500_000, "USD")),
        ("They bought it [for US$5bn].", Quantity(5_000_000_000, "USD")),
        ("They bought it [for 30 million euros].", Quantity(30_000_000, "EUR")),
        ("They bought it [for 30 million pounds].", Quantity(30_000_000, "GBP")),
        ("They paid [USD 40,000].", Quantity(40_000, "USD")),
        ("Sales fell [by 4.5 per cent].", Quantity(4.5, "percent")),
        ("The fire killed [a total of 12 people].", Quantity(12, "people")),
        ("The fire killed [a dozen people].", Quantity(12, "people")),
        ("The flood killed [2000 people].", Quantity(2000, "people")),
        ("Police arrested [three of the drivers].", Quantity(3, "drivers")),
        ("Police arrested [Anna Berg, 54].", None),
        ("Police arrested [a man aged 54].", None),
        ("The bank lost [one point seven five billion euros].", Quantity(1_750_000_000, "EUR")),
        ("The storm hit [120 000 homes].", Quantity(120_000, "homes")),
        ("The storm hit [1\u202f200\u202f000 homes].", Quantity(1_200_000, "homes")),
        ("The war displaced [half a million farmers].", Quantity(500_000, "farmers")),
        ("The war displaced [a quarter of a million farmers].", Quantity(250_000, "farmers")),
        ("The war displaced [two and a half million farmers].", Quantity(2_500_000, "farmers")),
        ("The war displaced [a million and a half farmers].", Quantity(1_500_000, "farmers")),
        ("The fire killed [half a dozen horses].", Quantity(6, "horses")),
        ("The fire killed [half of the 20 horses].", None),
        ("They bought it [for Rs 12 crore].", Quantity(120_000_000, "rupees")),
        ("They bought it [for Rs. 3 lakh].", Quantity(300_000, "rupees")),
        ("They bought it [for 40 lakh rupees].", Quantity(4_000_000, "rupees")),
        ("They bought it [for ₹2,50,000].", Quantity(250_000, "INR")),
        ("They recalled [the 2019 floods].", None),
    ],
)
def test_quantities(analyser, marked, quantity):
    assert filler_quantity(*place_of(analyser, marked)) == quantity
