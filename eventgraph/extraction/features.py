"""The feature vectors g and h of equations 2 and 5: the encoder's scores, and lexical and syntactic indicators."""

import math

from eventgraph.extraction.candidates import Filler, Trigger
from eventgraph.language.sentence import ROOT, Sentence

Features = dict[str, float]

ENCODER_ODDS = "encoder odds"
EXPANDED = "from WordNet"
_MAX_LOG_ODDS = 9.0
_MAX_PATH = 4


def type_features(sentence: Sentence, trigger: Trigger) -> list[Features]:
    """One vector for each of the trigger's options. None's vector is zero."""
    head = sentence.head_of(trigger.start, trigger.end)
    parent, name = sentence.heads[head], sentence.name_at.get(head)
    lemma, upos = sentence.lemmas[head], sentence.upos[head]
    about_word = [
        "bias",
        f"lemma {lemma}",
        f"xpos {sentence.xpos[head]}",
        f"relation {upos} {sentence.relations[head]}",
        f"parent {'' if parent == ROOT else sentence.lemmas[parent]}",
        f"name {name.kind if name else ''}",
        f"mention {sentence.mention_kinds[head]}",
        *(f"child {upos} {sentence.relations[child]}" for child in sentence.children[head]),
    ]
    if trigger.end - trigger.start > 1:
        about_word.append(f"phrase {trigger.is_parted} {sentence.relations[trigger.end - 1]}")
    vectors = []
    for sense, log_odds, log_share in trigger.options:
        vector = dict.fromkeys(about_word, 1.0)
        vector.update(dict.fromkeys([f"{sense.frame} {feature}" for feature in about_word], 1.0))
        vector[f"unit {sense.unit.rpartition('.')[2]} {upos}"] = 1.0
        vector[ENCODER_ODDS] = log_odds
        vector["encoder share"] = max(log_share, -_MAX_LOG_ODDS)
        if sense.is_expanded:
            vector[EXPANDED] = 1.0
        vectors.append(vector)
    return vectors


def role_features(sentence: Sentence, trigger: tuple[int, int], event_type: str, filler: Filler) -> list[Features]:
    """One vector for each of the filler's options. None's vector is zero."""
    start, end, options = filler
    head, trigger_head = sentence.head_of(start, end), sentence.head_of(*trigger)
    side = "before" if end <= trigger[0] else "after" if start >= trigger[1] else "overlap"
    gap = max(trigger[0] - end, start - trigger[1], 0)
    name = sentence.name_at.get(head)
    path = _dependency_path(sentence, trigger_head, head)
    about_span = [
        f"phrases {min(len(sentence.outward_words(start, end)), 3)}",
        f"length {(end - start).bit_length()}",
        f"distance {side} {gap.bit_length()}",
        f"first {sentence.xpos[start]} {sentence.relations[start]}",
        f"last {sentence.xpos[end - 1]}",
        f"path length {path.count(' ')}",
        *(
            f"leaves out {sentence.relations[child]} {'before' if child < start else 'after'} {word == head}"
            for word in range(start, end)
            for child in sentence.children[word]
            if not start <= child < end and side != "overlap"
        ),
    ]
    about_role = [
        "bias",
        f"path {path}",
        f"side {side} {sentence.upos[trigger_head]}",
        f"opens {sentence.lemmas[start]}",
        f"head {sentence.upos[head]}",
        f"name {name.kind if name else ''}",
        f"mention {sentence.mention_kinds[head]}",
    ]
    vectors = []
    for role, log_probability, log_absent in options:
        vector = dict.fromkeys([*about_span, *about_role, *(f"{role} {feature}" for feature in about_role)], 1.0)
        vector[f"{event_type} {role} {path}"] = 1.0
        rest = max(1 - math.exp(log_probability), math.exp(-_MAX_LOG_ODDS))
        vector[ENCODER_ODDS] = log_probability - math.log(rest)
        vector["encoder probability"] = math.exp(log_probability)
        vector["encoder absence"] = math.exp(log_absent)
        vectors.append(vector)
    return vectors


def _dependency_path(sentence: Sentence, source: int, goal: int) -> str:
    up, down = sentence.lineage(source), sentence.lineage(goal)
    while up and down and up[-1] == down[-1]:
        del up[-1], down[-1]
    if len(up) + len(down) > _MAX_PATH:
        return " " * (_MAX_PATH + 1)
    steps = [f" <{sentence.relations[word]}" for word in up] + [f" >{sentence.relations[word]}" for word in down[::-1]]
    return "".join(steps)
