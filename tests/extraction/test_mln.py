from collections import Counter
from dataclasses import replace

import pytest

from eventgraph.extraction.candidates import Trigger
from eventgraph.extraction.extractor import Extractor
from eventgraph.extraction.formulas import parse_formula, table_5
from eventgraph.extraction.local import EventOption, RoleOption
from eventgraph.extraction.mentions import tree_mentions
from eventgraph.extraction.mln import Prior
from eventgraph.language.passages import run_numbers
from eventgraph.model_folder import ModelFolder
from eventgraph.training.fitting.hinge import Example, learn_weights


@pytest.fixture(scope="module")
def extractor():
    loaded = Extractor.load(ModelFolder())
    return replace(loaded, network=replace(loaded.network, prior=Prior(0.4, 0.4, 0.0), weights={}))


def event(word, name, probability=0.9, *roles):
    return EventOption(Trigger(word, word + 1), name, "", probability, [RoleOption(*role) for role in roles])


def decided(extractor, options, **changes):
    (mentions,) = replace(extractor, network=replace(extractor.network, **changes)).decide([options]).sentences
    return [(each.option.type, *(filler.option[:3] for filler in each.fillers)) for each in mentions]


def keys(extractor, *passage):
    return {grounding.key for grounding in extractor.network.ground(passage).groundings}


@pytest.mark.parametrize(
    ("formula", "first", "second"),
    [
        ("F1", "Attack", "Invading"),
        ("F2", "Arrest", "Criminal_process"),
        ("F3", "Departing", "Motion"),
        ("F4", "Besieging", "Invading"),
        ("F5", "Arrest", "Sentencing"),
    ],
)
def test_a_relation_grounds_its_formula_in_either_order_and_only_then(extractor, formula, first, second):
    for types in ((first, second), (second, first)):
        assert f"{formula}({first}, {second})" in keys(extractor, [event(0, types[0]), event(3, types[1])])
    assert keys(extractor, [event(0, first), event(3, "Weather")]) == {f"F6({first}, Weather)"}


def test_role_formulas(extractor):
    attack = event(1, "Attack", 0.9, ("Assailant", 0, 1, 0.9, "army"))
    invasion = event(4, "Invading", 0.9, ("Invader", 3, 4, 0.9, "state"), ("Land", 5, 6, 0.9, "city"))
    assert {key for key in keys(extractor, [attack, invasion]) if key[:2] in ("F7", "F8")} == {
        "F7(army, state, Assailant, Invader)",
        "F8(Attack, Assailant, army)",
        "F8(Invading, Invader, state)",
        "F8(Invading, Land, city)",
    }


def test_pairs_reach_only_the_next_sentence(extractor):
    found = keys(extractor, [event(0, "Attack")], [event(0, "Weather")], [event(0, "Hiring")])
    assert found == {"F6(Attack, Weather)", "F6(Hiring, Weather)"}
    assert not keys(extractor, [event(0, "Attack")], [event(0, "Weather")._replace(run=1)])


def test_pairs_grow_in_line_with_a_long_list(extractor):
    assert len(extractor.network.ground([[event(word, "Attack") for word in range(100)]]).groundings) < 1000


def test_a_neighbouring_event_settles_a_type(extractor):
    options = [event(1, "Quitting", 0.5), event(1, "Departing", 0.45), event(8, "Motion")]
    assert decided(extractor, options) == [("Quitting",), ("Motion",)]
    assert decided(extractor, options, weights={"F3(Departing, Motion)": 0.4}) == [("Departing",), ("Motion",)]


def test_an_arguments_entity_type_settles_a_type(extractor):
    options = [
        event(1, "Firing", 0.5, ("Employer", 0, 1, 0.9, "tank")),
        event(1, "Use_firearm", 0.45, ("Agent", 0, 1, 0.6, "tank")),
    ]
    assert decided(extractor, options)[0][0] == "Firing"
    assert decided(extractor, options, weights={"F8(Use_firearm, Agent, tank)": 0.4}) == [
        ("Use_firearm", ("Agent", 0, 1))
    ]


@pytest.mark.parametrize(("constraint", "rival"), [("C1", ("Assailant", 3, 5)), ("C2", ("Victim", 6, 7))])
def test_a_hard_constraint_removes_the_lesser_filler(extractor, constraint, rival):
    options = [event(1, "Attack", 0.9, ("Victim", 2, 4, 0.8, "x"), (*rival, 0.6, "x"))]
    assert decided(extractor, options) == [("Attack", ("Victim", 2, 4))]
    others = [formula for formula in table_5() if formula.name != constraint]
    assert decided(extractor, options, formulas=others) == [("Attack", ("Victim", 2, 4), rival)]
    assert extractor.network.broken_by(*options[0].roles) == [constraint]


def test_the_hinge_loss_learns_what_the_local_model_gets_wrong(extractor):
    options = [event(1, "Quitting", 0.5), event(1, "Departing", 0.45), event(8, "Motion")]
    weights = learn_weights([Example(extractor.network.ground([options]), {1, 2})] * 5, 0.6)
    assert weights["F3(Departing, Motion)"] > 0 > weights["F6(Motion, Quitting)"]
    assert decided(extractor, options, weights=weights) == [("Departing",), ("Motion",)]


def test_a_doubtful_event_keeps_only_its_sure_fillers(extractor):
    roles = ("Assailant", 0, 1, 0.9, "x"), ("Victim", 2, 3, 0.5, "x")
    prior = Prior(0.4, 0.4, 0.0, roles_share_doubt=True)
    assert len(decided(extractor, [event(1, "Attack", 0.95, *roles)], prior=prior)[0]) == 3
    assert decided(extractor, [event(1, "Attack", 0.5, *roles)], prior=prior) == [("Attack", ("Assailant", 0, 1))]


def test_an_event_can_have_two_times(extractor):
    times = [("Time", 3, 5), ("Time", 5, 8)]
    options = [event(1, "Attack", 0.9, *((*time, 0.8, "x") for time in times))]
    assert decided(extractor, options) == [("Attack", *times)]


def test_a_word_keeps_its_sense_through_an_article(extractor):
    def fired(name, probability, run):
        return event(1, name, probability)._replace(unit="fire.v", run=run)

    passage = [[fired("Firing", 0.95, 0)], [], [fired("Use_firearm", 0.5, 2), fired("Firing", 0.45, 2)]]
    for weights, wanted in (({}, "Use_firearm"), ({"F9()": 0.5}, "Firing")):
        weighted = replace(extractor, network=replace(extractor.network, weights=weights))
        assert [each.option.type for each in weighted.decide(passage).sentences[2]] == [wanted]


def test_an_event_takes_the_place_of_the_one_that_governs_it(extractor):
    blast = event(1, "Explosion", 0.9, ("Place", 2, 4, 0.9, "x", 3))
    killing = event(5, "Killing", 0.9, ("Place", 2, 4, 0.3, "x", 3))
    weights = {"F10(advcl, same, Place)": 1.0}
    assert decided(extractor, [blast, killing], weights=weights)[1] == ("Killing",)
    governed = killing._replace(governor=1, relation="advcl")
    assert decided(extractor, [blast, governed], weights=weights)[1] == ("Killing", ("Place", 2, 4))


def test_a_phrase_has_the_same_bounds_in_two_events(extractor):
    arrest = event(4, "Arrest", 0.9, ("Authorities", 0, 4, 0.9, "x", 1))
    statement = event(8, "Statement", 0.9, ("Speaker", 0, 2, 0.5, "x", 1), ("Speaker", 0, 4, 0.45, "x", 1))
    assert decided(extractor, [arrest, statement])[1] == ("Statement", ("Speaker", 0, 2))
    assert decided(extractor, [arrest, statement], weights={"F11(same)": 0.5})[1] == ("Statement", ("Speaker", 0, 4))


def test_a_formula_of_another_shape_is_refused():
    with pytest.raises(ValueError, match="one event or two"):
        parse_formula("F9", "eventType(a, +f) ∧ eventType(b, +g) ∧ eventType(c, +h)")


@pytest.mark.parametrize(
    ("text", "sizes"),
    [
        ("Anna Berg sold the farm. She moved to Oslo. Rain fell all day.", [2, 1]),
        ("Police arrested Karl Weber. A court fined Weber.", [2]),
        ("Workers built a bridge. A flood destroyed the bridge. Prices rose.", [2, 1]),
        ("Prices rose. She resigned.", [1, 1]),
    ],
)
def test_runs_of_sentences(analyser, text, sizes):
    assert list(Counter(run_numbers(list(analyser.analyse(text)))).values()) == sizes


def test_mentions_and_their_entity_types(analyser, extractor):
    (sentence,) = analyser.analyse("The soldiers who came on Monday shot a farmer and a pilot.")
    found = {" ".join(sentence.words[start:end]) for start, end in tree_mentions(sentence)}
    assert found >= {"The soldiers", "The soldiers who came on Monday", "on Monday", "a farmer and a pilot", "a farmer"}
    (sentence,) = analyser.analyse("A soldier and a sailor took a rifle and a pistol.")
    soldier, sailor, rifle, pistol = (extractor.local.entity_types.of(sentence, word) for word in (1, 4, 7, 10))
    assert soldier == sailor != rifle == pistol
