"""The name that each word of a document stands for, found as it is read."""

from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from math import sqrt

from eventgraph.interpretation.entities import pronouns
from eventgraph.interpretation.entities.descriptions import Descriptions, described_name
from eventgraph.interpretation.entities.names import DocumentNames, initials, written_name
from eventgraph.interpretation.entities.pronouns import FAMILIES, GENDERS, Choice, Mention
from eventgraph.interpretation.entities.words import NOUN_GENDERS, name_gender
from eventgraph.interpretation.linking_model import Classifier
from eventgraph.language.sentence import ROOT, Sentence

type Chooser = Callable[[Mention, Sequence[Choice]], str | None]

_RELATIVES = frozenset({"who", "whom", "whose", "which", "that"})
_RELATIONS = {"nsubj": "subject", "nsubj:pass": "subject", "obj": "object", "iobj": "object", "nmod:poss": "owner"}
_RELATIONS |= {"obl": "oblique", "nmod": "modifier", "compound": "compound", "conj": "conjunct", "appos": "apposition"}


def model_chooser(model: Classifier) -> Chooser:
    """Return a function that gives a pronoun its likeliest name, if the model is sure enough of it."""

    def choose(pronoun: Mention, options: Sequence[Choice]) -> str | None:
        name, probability = pronouns.likeliest_name(options, model.weights)
        pronoun.certainty = sqrt(probability)
        return name if probability >= model.threshold else None

    return choose


class Coreference:
    """Resolves one document's names, descriptions and pronouns, a sentence at a time.

    A name's full form can come after it, so ask `names` for entities only at the end.
    """

    def __init__(self, choose: Chooser) -> None:
        self.names = DocumentNames()
        self._choose, self._descriptions = choose, Descriptions()
        self._recent: deque[Mention] = deque()
        self._genders: dict[str, str] = {}
        self._counts: Counter[str] = Counter()
        self._number = -1

    def read(self, sentence: Sentence) -> dict[int, str]:
        self._number += 1
        while self._recent and self._number - self._recent[0].sentence > pronouns.SENTENCES_BACK:
            self._recent.popleft()
        names, heads = self._names(sentence)
        referents = dict(names)
        for word, tag in enumerate(sentence.upos):
            lower = sentence.words[word].lower()
            if word in heads:
                self._note_name(sentence, word, names[word])
            elif tag == "PRON" and lower in FAMILIES:
                referents |= self._pronoun(sentence, word, FAMILIES[lower])
            elif tag == "PRON" and lower in _RELATIVES:
                clause = next(
                    (each for each in sentence.lineages[word][1:3] if "relcl" in sentence.relations[each]), None
                )
                antecedent = None if clause is None else sentence.heads[clause]
                if antecedent in referents:
                    referents[word] = referents[antecedent]
            elif tag in ("NOUN", "PROPN") and word not in names:
                referents |= self._noun(sentence, word, names)
        return referents

    def _names(self, sentence: Sentence) -> tuple[dict[int, str], set[int]]:
        """Return the name that each word is part of, and the words that head one."""
        names: dict[int, str] = {}
        heads = set()
        for name in sentence.names:
            if written := written_name(sentence, name):
                self.names.add(written, self._number == 0 and "." not in sentence.words[-2:])
                names |= dict.fromkeys(range(name.start, name.end), written.name)
                heads.add(sentence.head_of(name.start, name.end))
        for word, full in list(names.items()):
            opening, short, closing = (*sentence.words[word + 1 : word + 4], "", "", "")[:3]
            if (
                (opening, closing) == ("(", ")")
                and short.isupper()
                and len(short) > 1
                and initials(full)[:1] == short[0]
            ):
                self.names.define(short, full)
        for word, form in enumerate(sentence.words):  # the tagger misses an acronym now and then
            if word not in names and form.isupper() and len(form) > 2 and self.names.stands_for_a_name(form):
                names[word] = self.names.full_name(form)
                heads.add(word)
        return names, heads

    def _note_name(self, sentence: Sentence, word: int, written: str) -> None:
        name = self.names.full_name(written)
        mention = self._mention(sentence, word, "name", name.lower(), self.names.kind_of(name))
        if mention.kind == "person":
            start = sentence.name_at[word].start if word in sentence.name_at else word
            titles = (sentence.words[each].lower().rstrip(".") for each in (start - 1, start) if each >= 0)
            if gender := next(filter(None, map(NOUN_GENDERS.get, titles)), None) or name_gender(name):
                self._genders.setdefault(name, gender)
            mention.is_plural = False
        elif mention.kind == "organization":
            self._descriptions.note_organization(name, mention.relation == "subject")
        self._add(mention, name)

    def _noun(self, sentence: Sentence, word: int, names: Mapping[int, str]) -> dict[int, str]:
        lemma = sentence.lemmas[word]
        mention = self._mention(sentence, word, "noun", lemma, sentence.mention_kinds[word])
        mention.gender = NOUN_GENDERS.get(lemma)
        if (beside := described_name(sentence, word, names)) is not None:
            name: str | None = self.names.full_name(names[beside])
            if name and mention.gender:
                self._genders.setdefault(name, mention.gender)
            self._descriptions.note(sentence, word, name)
        elif mention.relation == "compound":
            return {}
        elif not (name := self._descriptions.referent(sentence, word)) and _is_indefinite(sentence, word):
            self._descriptions.note(sentence, word, None)
        if name:
            mention.kind = self.names.kind_of(name)
        self._add(mention, name)
        return {word: name} if name else {}

    def _pronoun(self, sentence: Sentence, word: int, family: str) -> dict[int, str]:
        if sentence.relations[word] == "expl":
            return {}
        mention = self._mention(sentence, word, "pronoun", family, "person" if family in GENDERS else "O")
        head = sentence.heads[word]
        cues = [mention.relation]
        if sentence.words[word].lower().endswith(("self", "selves")):
            cues.append("reflexive")
        if head != ROOT and mention.relation == "subject":
            cues.append(sentence.upos[head])
            if sentence.dependents(head, "csubj", "ccomp", "xcomp"):
                cues.append("with a clause")
        name = self._choose(mention, pronouns.choices(mention, cues, self._recent, self._genders, self._counts))
        if name:
            mention.kind = self.names.kind_of(name)
            if family in GENDERS:
                self._genders.setdefault(name, GENDERS[family])
        self._add(mention, name)
        return {word: name} if name else {}

    def _mention(self, sentence: Sentence, word: int, form: str, lemma: str, kind: str) -> Mention:
        place = word  # a name has the part in the sentence of the title or description that it hangs from
        while sentence.relations[place] in ("flat", "appos") and form == "name":
            place = sentence.heads[place]
        relation = _RELATIONS.get(sentence.relations[place]) or _RELATIONS.get(sentence.relations[place].split(":")[0])
        is_plural = "Number=Plur" in sentence.features[word]
        return Mention(
            self._number, word, form, lemma, kind, is_plural, relation or "other", sentence.lineages[place][1:]
        )

    def _add(self, mention: Mention, name: str | None) -> None:
        mention.name = name
        self._recent.append(mention)
        if name:
            self._counts[name] += 1


def filler_names(sentence: Sentence, referents: Mapping[int, str], start: int, end: int) -> list[str]:
    """Return the names that a filler stands for: both in "France and Germany", but none in "Orlov's driver"."""
    heads = [sentence.head_of(start, end)]
    for head in heads:
        heads += [word for word in sentence.dependents(head, "conj", "appos", "flat") if start <= word < end]
    named = (head for head in sorted(heads) if head in referents and sentence.upos[head] in ("PROPN", "NOUN", "PRON"))
    return list(dict.fromkeys(referents[head] for head in named))


def _is_indefinite(sentence: Sentence, noun: int) -> bool:
    return any(sentence.lemmas[word] in ("a", "an", "another") for word in sentence.dependents(noun, "det"))
