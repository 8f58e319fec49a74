import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventgraph.language.pieces import MAX_WORDS
from eventgraph.language.sentences import split_sentences
from eventgraph.language.tokens import tokenize

PARAGRAPH = (
    "Mr. Okafor, who led Delta Corp. until Jan. 5, flew to the U.S. on Monday with Senator Jane Holt and two aides. "
    'He said "we will not sell." Shares rose 3.5% in New York after Reuters reported the visit.'
)


def sentences(text):
    return [" ".join(token.form for token in sentence) for sentence in split_sentences(text, tokenize(text))]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("They didn’t sell Ann’s U.S. firm.", "They did n't sell Ann 's U.S. firm ."),
        ("It cost $1,200.50 (3%).", "It cost $ 1,200.50 ( 3 % ) ."),
        ("Smith &amp; Sons &mdash; again", "Smith & Sons -- again"),
        ("See https://example.org/a?b=1.", "See https://example.org/a?b=1 ."),
    ],
)
def test_tokens(text, words):
    assert [token.form for token in tokenize(text)] == words.split()


def test_abbreviations_end_no_sentence():
    assert [sentence.split()[0] for sentence in sentences(PARAGRAPH)] == ["Mr.", "He", "Shares"]


@pytest.mark.parametrize("width", [40, 55, 60, 72, 80, 100])
def test_hard_wrapping_changes_nothing(width):
    assert sentences(textwrap.fill(PARAGRAPH, width)) == sentences(PARAGRAPH)


@pytest.mark.parametrize(
    "lines",
    [
        ["Rebels attack army base near Varel", "March 5, 2024"],
        ["Rebels attack army base near Varel", "Twelve soldiers died."],
        ["Rebels attack the largest army base in the province of Varel as talks fail", "March 5, 2024"],
        ["Rebels attack army base", "March 5, 2024", "Twelve soldiers died in the raid on Monday."],
    ],
)
def test_a_headline_and_a_date_line_stand_alone(lines):
    assert len(sentences("\n".join(lines))) == len(lines)


def test_a_text_with_no_full_stop_is_cut_and_kept_whole():
    parts = sentences("word " * 1000)
    assert max(len(part.split()) for part in parts) <= MAX_WORDS
    assert sum(len(part.split()) for part in parts) == 1000


@given(st.text() | st.lists(st.sampled_from([*PARAGRAPH.split(), "\n", "\n\n", "&amp;", "é"])).map(" ".join))
def test_every_letter_is_in_one_token_and_every_token_in_one_sentence(text):
    tokens = tokenize(text)
    covered = [position for token in tokens for position in range(token.start, token.end)]
    assert covered == sorted(set(covered))
    assert {position for position, character in enumerate(text) if character.isalnum()} <= set(covered)
    assert [token for sentence in split_sentences(text, tokens) for token in sentence] == tokens
