"""Whether an event happened, from the encoder's reading of its trigger and from rules over the tree."""

from eventgraph.events import Status
from eventgraph.interpretation.days import Tense
from eventgraph.language.sentence import ROOT, Sentence

_NEGATORS = frozenset("not n't never no neither nor without".split())
_NOBODY = frozenset("nobody none nothing neither".split())
_NOT_A_DENIAL = frozenset("only just until later less fewer more sooner".split())  # after "not" or "no"
_FUTURE_MARKS = frozenset("will shall upcoming forthcoming planned scheduled future".split())
_DOUBT_MARKS = frozenset(
    "can could may might must should would if unless whether allegedly alleged possible possibly potential perhaps "
    "probably purported supposedly suspected proposed attempted any".split()
)
# What a word says of the clause or noun that it governs.
_GOVERNORS = {
    **dict.fromkeys(
        "fail refuse decline unable forget neglect yet deny avoid prevent avert foil thwart".split(), Status.NEGATED
    ),
    **dict.fromkeys("cancel failure refusal refrain acquit".split(), Status.NEGATED),
    **dict.fromkeys(
        "plan going set due about expect schedule intend prepare slate poise postpone forecast".split(), Status.FUTURE
    ),
    **dict.fromkeys(
        "threaten threat try attempt want hope seek aim promise pledge vow offer propose proposal urge "
        "ask order instruct demand need "
        "consider accuse accusation allege allegation suspect suspicion believe think fear risk likely unlikely plot "
        "charge indict conspire conspiracy recommend effort bid possibility".split(),
        Status.POSSIBLE,
    ),
    **dict.fromkeys("ban prohibit forbid outlaw".split(), Status.GENERIC),
}
# These govern a verb ("set to open") and say nothing of a noun ("set fire", "due to floods").
_ONLY_OF_VERBS = frozenset(
    "fail going set due about yet decline forget neglect failure aim offer ask try think believe consider".split()
)
_MODALS = frozenset("will shall would may might should must".split())
_FORWARD_LOOKING = frozenset(
    "plan due expect schedule intend slate threaten want hope aim promise pledge vow propose agree likely".split()
)
_PREPOSITIONS_OF_GOVERNORS = frozenset({"of", "from", "with"})
_MIN_HAPPENED = 0.2
_ENCODERS_ORDER = sorted(Status)
# In log-odds, by what the rules say. Chosen on the stack and dev parts of our labelled news.
_BONUS_FOR_RULES = {Status.ASSERTED: 0.5, Status.POSSIBLE: 1, Status.FUTURE: 2, Status.GENERIC: 2, Status.NEGATED: 3}


def event_status(sentence: Sentence, start: int, end: int, has_fillers: bool = True) -> Status:
    """Return the status of the event whose trigger is these words: the encoder's choice, with a bonus for the rules'.

    `has_fillers` counts only those beside the trigger.
    """
    by_rules = status_by_rules(sentence, start, end, has_fillers)
    if sentence.statuses is None or _is_rare_in_labels(sentence, sentence.head_of(start, end)):
        return by_rules
    scores: dict[Status, float] = dict(zip(_ENCODERS_ORDER, sentence.statuses[start].tolist(), strict=True))
    scores[by_rules] += _BONUS_FOR_RULES[by_rules]
    return max(scores, key=scores.__getitem__)


def _is_rare_in_labels(sentence: Sentence, word: int) -> bool:
    """Whether the word stands in a question, or has a "not" that denies nothing. The encoder has seen too few."""
    return _is_asked(sentence, word) or (_has_negator(sentence, word) and not _is_negated(sentence, word))


def status_by_rules(sentence: Sentence, start: int, end: int, has_fillers: bool = True) -> Status:
    """Return the status that the words over the trigger in the tree give it."""
    head = sentence.head_of(start, end)
    # In "research group" the first noun says what kind of group it is, and reports no research.
    if _names_a_participant(sentence, head) or (sentence.relations[head] == "compound" and not has_fillers):
        return Status.GENERIC
    if status := _stated_status(sentence, head):
        return status
    return (
        Status.POSSIBLE
        if sentence.upos[head] == "VERB" and sentence.happened[head] < _MIN_HAPPENED
        else Status.ASSERTED
    )


def tense_of(sentence: Sentence, word: int) -> Tense:
    """Which way the word's clause looks, even to deny: "will not open" and "may open" look ahead."""
    for clause in sentence.lineages[word]:
        helpers = sentence.dependents(clause, "aux", "cop")
        lemmas = {sentence.lemmas[helper] for helper in helpers}
        if not lemmas.isdisjoint(_MODALS):
            return Tense.PAST if "have" in lemmas else Tense.FUTURE
        if clause != word and sentence.lemmas[clause] in _FORWARD_LOOKING:
            return Tense.FUTURE
        if helpers or "VerbForm=Fin" in sentence.features[clause]:
            if "have" in lemmas or "Tense=Past" in sentence.features[(helpers or [clause])[0]]:
                return Tense.PAST
            # "The trial starts on Friday" is to come, but a headline, which has no full stop, tells the past that way.
            is_scheduled = clause == word and "." in sentence.words[-2:] and sentence.upos[word] == "VERB"
            return Tense.FUTURE if is_scheduled else Tense.UNCLEAR
    return Tense.UNCLEAR


def _names_a_participant(sentence: Sentence, word: int) -> bool:
    """Whether the noun is someone who does it ("students", "retailer"), unlike a "meeting", which is also a body."""
    kind, lemma = sentence.mention_kinds[word], sentence.lemmas[word]
    if sentence.upos[word] not in ("NOUN", "PROPN") or lemma.endswith(("ing", "ion")):
        return False
    return kind == "person" or (kind in ("organization", "object") and lemma.endswith(("er", "or")))


def _stated_status(sentence: Sentence, word: int) -> Status | None:
    marks = {sentence.lemmas[child] for child in sentence.dependents(word, "aux", "mark", "advmod", "det")}
    marks.update(sentence.words[child].lower() for child in sentence.dependents(word, "amod"))
    if not marks.isdisjoint(("if", "unless", "whether")) or _is_asked(sentence, word):
        return Status.POSSIBLE
    if _is_negated(sentence, word):
        return Status.NEGATED
    if not marks.isdisjoint(_DOUBT_MARKS):
        return Status.POSSIBLE
    if not marks.isdisjoint(_FUTURE_MARKS) or (sentence.heads[word] == ROOT and "to" in marks):
        return Status.FUTURE  # "Firm to cut jobs" is how a headline says it
    return _inherited_status(sentence, word)


def _inherited_status(sentence: Sentence, word: int) -> Status | None:
    parent, relation = sentence.heads[word], sentence.relations[word]
    if parent == ROOT:
        return None
    is_verb = sentence.upos[word] == "VERB"
    if relation == "conj":
        starts_afresh = any(sentence.lemmas[link] == "but" for link in sentence.dependents(word, "cc"))
        return None if starts_afresh or sentence.dependents(word, "nsubj", "aux") else _stated_status(sentence, parent)
    governor = "going" if sentence.words[parent].lower() == "going" else sentence.lemmas[parent]  # not "went to play"
    if governor in _GOVERNORS and _is_governed(sentence, word) and (is_verb or governor not in _ONLY_OF_VERBS):
        if not _is_negated(sentence, parent):
            return _GOVERNORS[governor]
        return Status.POSSIBLE  # "did not deny it" and "has no plan to" leave it open
    if is_verb and relation == "xcomp":
        return _stated_status(sentence, parent)  # "did not manage to", "will begin to"
    return None


def _is_governed(sentence: Sentence, word: int) -> bool:
    relation = sentence.relations[word]
    links = {sentence.lemmas[link] for link in sentence.dependents(word, "case", "mark")}
    if relation in ("advcl", "obl", "nmod"):
        return not links.isdisjoint(_PREPOSITIONS_OF_GOVERNORS)
    return relation in ("xcomp", "ccomp", "obj", "nsubj:pass") or (relation == "acl" and bool(links))


def _is_negated(sentence: Sentence, word: int) -> bool:
    if _has_negator(sentence, word):
        return not any(sentence.lemmas[child] in ("first", "only") for child in sentence.dependents(word, "amod"))
    parties = sentence.dependents(word, "nsubj", "obj") if sentence.upos[word] != "NOUN" else []
    return any(sentence.lemmas[party] in _NOBODY or _has_negator(sentence, party) for party in parties)


def _has_negator(sentence: Sentence, word: int) -> bool:
    lemmas = sentence.lemmas
    for child in sentence.dependents(word, "advmod", "det", "cc", "mark", "case"):
        is_qualified = sentence.words[child] != "n't" and "".join(lemmas[child + 1 : child + 2]) in _NOT_A_DENIAL
        is_no_longer = lemmas[child] in ("long", "longer") and lemmas[child - 1] == "no"
        if is_no_longer or (lemmas[child] in _NEGATORS and not is_qualified):
            return True
    return False


def _is_asked(sentence: Sentence, word: int) -> bool:
    """Whether the word heads a yes-or-no question. "Who killed him?" takes the killing for granted."""
    return sentence.heads[word] == ROOT and "?" in sentence.words[-2:] and not sentence.xpos[0].startswith("W")
