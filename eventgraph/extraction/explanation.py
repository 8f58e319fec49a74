"""Why an event was extracted: its local scores, and the formulas that moved it."""

from collections import defaultdict

from eventgraph.events import Explanation
from eventgraph.extraction.extractor import EventDecision, Extractor
from eventgraph.extraction.local import RoleOption
from eventgraph.language.sentence import Sentence

_FEATURES_SHOWN = 5
_DECIMALS = 3


def explain(extractor: Extractor, sentence: Sentence, mention: EventDecision) -> Explanation:
    option, model, network = mention.option, extractor.local.types, extractor.network
    context = extractor.local.type_context(sentence, option.trigger)
    types = [sense.frame for sense, _ in option.trigger.options]
    probabilities = dict(zip(types, model.probabilities(context), strict=True))
    features = model.contributions(context, context.options[types.index(option.type)])
    formulas: defaultdict[str, float] = defaultdict(float)
    for key, weight in mention.support:
        formulas[key] += weight

    def named(role: RoleOption) -> str:
        return f"{role.role}: {' '.join(sentence.words[role.start : role.end])}"

    taken = [filler.option for filler in mention.fillers]
    left_out = [role for role in option.roles if role not in taken and network.prior.role_gain(option, role) > 0]
    return Explanation(
        types=_ranked(probabilities | {"None": 1 - sum(probabilities.values())}),
        features=dict(list(_ranked(features).items())[:_FEATURES_SHOWN]),
        roles=_ranked({named(role): role.probability for role in option.roles}),
        formulas={key: weight for key, weight in _ranked(formulas).items() if weight},
        excluded={
            named(role): ", ".join(sorted({rule for kept in taken for rule in network.broken_by(role, kept)}))
            or "formulas"
            for role in left_out
        },
    )


def _ranked(weights: dict[str, float]) -> dict[str, float]:
    return {name: round(weights[name], _DECIMALS) for name in sorted(weights, key=lambda name: -abs(weights[name]))}
