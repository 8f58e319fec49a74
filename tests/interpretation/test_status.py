import pytest

from eventgraph.interpretation.status import event_status


@pytest.mark.parametrize(
    ("text", "trigger", "status"),
    [
        ("Police arrested the driver.", "arrested", "asserted"),
        ("Officials said that police arrested the driver.", "arrested", "asserted"),
        ("The bomb killed not only soldiers but also farmers.", "killed", "asserted"),
        ("He was not hurt, but his wife died.", "died", "asserted"),
        ("Roads closed due to flooding.", "flooding", "asserted"),
        ("She went to play in Austria.", "play", "asserted"),
        ("He spoke at the board meeting.", "meeting", "asserted"),
        ("This is not the first attack on the town.", "attack", "asserted"),
        ("The court ordered the release of the men.", "release", "possible"),
        ("She leads a research group.", "research", "generic"),
        ("He was charged with murder.", "murder", "possible"),
        ("The jury acquitted him of murder.", "murder", "negated"),
        ("The city banned the sale of knives.", "sale", "generic"),
        ("Police did not arrest the driver.", "arrest", "negated"),
        ("No passengers were injured.", "injured", "negated"),
        ("Nobody died.", "died", "negated"),
        ("There were no arrests.", "arrests", "negated"),
        ("The firm failed to pay its staff.", "pay", "negated"),
        ("She never bought or sold the shares.", "sold", "negated"),
        ("The firm will hire 200 staff.", "hire", "future"),
        ("The firm plans to hire 200 staff.", "hire", "future"),
        ("The firm may hire 200 staff.", "hire", "possible"),
        ("The group threatened to attack the port.", "attack", "possible"),
        ("If the minister resigns, the talks will end.", "resigns", "possible"),
        ("He is accused of stealing a car.", "stealing", "possible"),
        ("Did the army bomb the town?", "bomb", "possible"),
        ("The protesters were young.", "protesters", "generic"),
    ],
)
def test_status(analyser, text, trigger, status):
    (sentence,) = analyser.analyse(text)
    word = sentence.words.index(trigger)
    assert event_status(sentence, word, word + 1, has_fillers=False) == status
