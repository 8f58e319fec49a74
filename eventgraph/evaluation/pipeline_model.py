"""The paper's local pipeline, to compare with: equation 1 picks the types, then equation 4 each mention's role."""

from eventgraph.extraction.extractor import Decided, EventDecision, RoleDecision
from eventgraph.extraction.ilp import best_choices
from eventgraph.extraction.local import EventOption
from eventgraph.extraction.mln import Passage, Prior
from eventgraph.extraction.presolve import Choice


def decide_locally(passage: Passage, prior: Prior) -> Decided:
    sentences = []
    for options in passage:
        choices = [
            Choice(each.probability - prior.type_threshold, () if each.is_given else each.trigger.words)
            for each in options
        ]
        sentences.append([_mention(options[index], prior) for index in sorted(best_choices(choices).taken)])
    return Decided(sentences, 0)


def _mention(option: EventOption, prior: Prior) -> EventDecision:
    likeliest = {(role.start, role.end): role for role in sorted(option.roles, key=lambda role: role.probability)}
    fillers = [
        RoleDecision(role, role.probability, [])
        for role in likeliest.values()
        if role.probability > prior.role_threshold
    ]
    return EventDecision(option, option.probability, [], fillers)
