"""The terms that the ontology and the stored events use beside types and roles, each with what it means."""

from typing import NamedTuple


class Property(NamedTuple):
    name: str
    comment: str
    domain: str | None = None
    range: str | type | None = None


# Name, parent and comment.
CLASSES = (
    ("eg:Event", None, "One report, in one sentence, of something that happens. The root of all event types."),
    ("eg:Document", None, "An article. Its IRI also names the graph that holds its events."),
    ("eg:Sentence", None, "A sentence that reports at least one event. Its label is its text."),
    ("eg:Filler", None, "The words that fill one role of one event. Its label is its text."),
    (
        "eg:Occurrence",
        None,
        "One happening, which one or more events report. Its label is its earliest report's sentence.",
    ),
    ("eg:Entity", None, "A named thing."),
    ("eg:Person", "eg:Entity", "A named person."),
    ("eg:Organization", "eg:Entity", "A named company, agency or institution."),
    ("eg:Place", "eg:Entity", "A named country, town, region or building."),
    ("eg:Group", "eg:Entity", "A named nationality, or religious or political group."),
    ("eg:Status", None, "Whether a text says that an event happened."),
    ("eg:Meaning", None, "What a role is to its event, whatever the type calls it."),
    ("eg:AceType", None, "An event subtype of ACE 2005."),
    ("eg:AceRole", None, "An argument role of ACE 2005."),
)

STATUSES = {
    "eg:Asserted": "The text says that it happened or is happening.",
    "eg:Negated": "The text says that it did not or will not happen.",
    "eg:Possible": "The text leaves it open: it is alleged, wanted, conditional or asked about.",
    "eg:Future": "The text says that it is going to happen.",
    "eg:Generic": "The word names a kind of participant, such as 'workers', and no single happening.",
}

OBJECT_PROPERTIES = (
    Property("eg:role", "Any role. Every role: property is directly under this one.", None, "eg:Filler"),
    Property("eg:status", "Whether the event happened.", "eg:Event", "eg:Status"),
    Property("eg:sentence", "The sentence that reports the event.", "eg:Event", "eg:Sentence"),
    Property("eg:entity", "A named thing that the filler is.", "eg:Filler", "eg:Entity"),
    Property("eg:embeds", "An event whose trigger is among the filler's words.", "eg:Filler", "eg:Event"),
    Property("eg:reportedBy", "The statement that holds the event, if it is someone's claim.", "eg:Event", "eg:Event"),
    Property("eg:speaker", "Who makes a statement that reports an event, by any role.", "eg:Event", "eg:Filler"),
    Property("eg:occurrence", "The happening that the event is a report of.", "eg:Event", "eg:Occurrence"),
    Property("prov:wasDerivedFrom", "The document that holds the event or sentence."),
)

DATA_PROPERTIES = (
    Property("eg:start", "Where the words begin in the document's text, in code points from 0.", None, int),
    Property("eg:end", "Where the words end in the document's text, exclusive.", None, int),
    Property("eg:confidence", "The model's probability for the event's type, or for the filler's role.", None, float),
    Property("eg:lemma", "The dictionary form of the trigger.", "eg:Event", str),
    Property("eg:quantity", "The count, sum of money or percentage that the filler gives.", "eg:Filler", float),
    Property("eg:unit", "What the quantity counts: a noun, a currency's ISO code or 'percent'.", "eg:Filler", str),
    Property("eg:rank", "The score that the last `rank --save` gave to an event or an occurrence.", None, float),
    Property("eg:alias", "Another name that a document uses for the entity.", "eg:Entity", str),
    Property("eg:countryCode", "The country's two letters in ISO 3166-1.", "eg:Place", str),
    Property("sem:hasEarliestBeginTimeStamp", "The start of the first day on which the event can lie."),
    Property("sem:hasLatestEndTimeStamp", "The end of the last day on which the event can lie."),
    Property("dct:issued", "When the document was published, by its source's own clock, with its zone if it gave one."),
)

ANNOTATION_PROPERTIES = (
    Property("dct:title", "The document's headline."),
    Property("dct:identifier", "The document's id in its file, or else the file's name. Each copy adds its own."),
    Property("dct:source", "The document's URL. Each copy adds its own."),
    Property("eg:digest", "The hash of the document's date and text, where its IRI is that of an older reading."),
    Property("eg:correction", "In an export, one of the user's corrections, as a file of corrections has it."),
    Property("dct:references", "A work that the ontology rests on."),
    Property("dct:rights", "The terms of use."),
    Property("eg:inPaper", "Whether Li et al. list this type or role. If not, it is added from FrameNet."),
    Property("eg:coreType", "FrameNet's rank for the role: Core, Core-Unexpressed, Peripheral or Extra-Thematic."),
    Property("eg:trigger", "A lexical unit of FrameNet that evokes the type."),
    Property("eg:expandedTrigger", "A further trigger word, found through WordNet or model-written."),
    Property("eg:isScenario", "Whether Li et al. list this type as a scenario."),
    Property("eg:inScenario", "A scenario that the type is below, at any depth of eg:broader."),
    Property("eg:broader", "A parent in the hierarchy of Li et al.: by Inheritance, Using or Subframe."),
    Property("eg:uses", "FrameNet's Using: the type presupposes this one."),
    Property("eg:subframeOf", "FrameNet's Subframe: the type is a stage of this one."),
    Property("eg:perspectiveOn", "FrameNet's Perspective_on: the type is this one as one party sees it."),
    Property("eg:metaphorOf", "FrameNet's Metaphor: the type borrows its words from this one."),
    Property("eg:precedes", "FrameNet's Precedes: the type comes before this one in a scenario."),
    Property("eg:causativeOf", "FrameNet's Causative_of: the type brings this one about."),
    Property("eg:inchoativeOf", "FrameNet's Inchoative_of: the type is the change into this one."),
    Property("eg:mapsTo", "The role that this one stands for in FrameNet's super-frame, by any relation."),
    Property("eg:meaning", "What the role is to its event, such as the doer or the place. Model-labelled."),
    Property("eg:aceType", "An ACE 2005 subtype that the type counts as. Model-labelled."),
    Property("eg:aceRole", "An ACE 2005 role that the role counts as. Model-labelled."),
    Property("eg:hasAceRole", "A role that the ACE subtype takes."),
    Property("eg:aceLemma", "Where an ACE subtype has these, only events with such an eg:lemma count as it."),
)
