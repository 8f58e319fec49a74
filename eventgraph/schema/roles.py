"""What roles mean, whatever their type calls them. The ontology has these tables as `eg:meaning`. Model-labelled."""

from enum import StrEnum

from eventgraph.schema.types import Schema


class Meaning(StrEnum):
    """Each value is the name of a term under `eg:`."""

    DOER = "DoerRole"
    AFFECTED = "AffectedRole"
    SPEAKER = "SpeakerRole"
    PLACE = "PlaceRole"
    LOCATION = "LocationRole"
    TIME = "TimeRole"


DEFINITIONS = {
    Meaning.DOER: "Who does it: the attacker, the buyer, the police who arrest.",
    Meaning.AFFECTED: "Who or what it is done to or befalls: the victim, the suspect, the building destroyed.",
    Meaning.SPEAKER: "Who says or writes it.",
    Meaning.PLACE: "Where it happens.",
    Meaning.LOCATION: "Another place that it involves: where something is, or where it goes.",
    Meaning.TIME: "When it happens.",
}

PLACE, TIME = "Place", "Time"
MEDIUM = "Medium"  # stands for the speaker where a statement has none: "the report says"

# These roles mean the same in every type of every schema. Where an event has several, the first counts.
BY_NAME = {
    Meaning.SPEAKER: ("Speaker", "Communicator", "Informer", "Complainer", "Arguer", "Author"),
    Meaning.PLACE: (PLACE,),
    Meaning.LOCATION: ("Location", "Land", "Area", "Goal"),
    Meaning.TIME: (TIME,),
}

# These are listed as Type.Role. A role that inherits from one of them means the same.
BY_TYPE = {
    Meaning.DOER: """
        Intentionally_act.Agent Transitive_action.Agent Abusing.Abuser Arrest.Authorities Attack.Assailant
        Cause_harm.Agent Commerce_buy.Buyer Damaging.Agent Destroying.Destroyer Detaining.Authorities
        Execution.Executioner Firing.Employer Hiring.Employer Hit_target.Agent Invading.Invader Kidnapping.Perpetrator
        Killing.Killer Notification_of_charges.Arraign_authority Protest.Protester Rape.Perpetrator Robbery.Perpetrator
        Sentencing.Court Theft.Perpetrator Use_firearm.Agent Verdict.Judge
    """.split(),
    Meaning.AFFECTED: """
        Intentionally_affect.Patient Transitive_action.Patient Abusing.Victim Arrest.Suspect Attack.Victim
        Catastrophe.Patient Cause_harm.Victim Damaging.Patient Death.Protagonist Destroying.Patient Detaining.Suspect
        Displacement.People Going_missing.Person Structural_collapse.Structure Vehicle_accident.Vehicle
        Execution.Executed Experience_bodily_harm.Experiencer Firing.Employee Hiring.Employee Hit_target.Target
        Invading.Land Kidnapping.Victim Killing.Victim Notification_of_charges.Accused Rape.Victim Robbery.Victim
        Sentencing.Convict Theft.Victim Trial.Defendant Verdict.Defendant
    """.split(),
}

# The roles that say when or how, and so name no participant.
CIRCUMSTANCES = frozenset({TIME, "Duration", "Manner", "Degree"})

# The types that put something forward as true, each with its role for what is put forward.
MESSAGE_ROLES = {
    "Affirm_or_deny": "Message",
    "Bragging": "Message",
    "Communication": "Message",
    "Communication_manner": "Message",
    "Communication_means": "Message",
    "Communication_noise": "Message",
    "Communication_response": "Message",
    "Complaining": "Complaint",
    "Judgment_communication": "Reason",
    "Predicting": "Eventuality",
    "Reasoning": "Content",
    "Reporting": "Behavior",
    "Reveal_secret": "Information",
    "Statement": "Message",
    "Telling": "Message",
    "Text_creation": "Message",
    "Warning": "Message",
}

# The types whose words fit any happening, so that only their fillers tell what is meant.
VAGUE_TYPES = frozenset(
    "Intentionally_act Event Causation Using Becoming Transition_to_state Attempt Giving Getting Activity_ongoing "
    "Activity_start Process_start Process_continue Process_end Assistance Request Memory Perception_experience "
    "Perception_active Motion Bringing Placing Cause_change Undergo_change Evidence Possession Coming_to_believe "
    "Cogitation Scrutiny Becoming_aware Exchange Work Being_employed Commerce_scenario Participation Existence".split()
)


def roles_with(meaning: Meaning, schema: Schema) -> list[tuple[str, str]]:
    """Return the type and the name of each of the schema's roles that has this meaning."""
    every_role = [(name, role.name) for name, each in schema.types.items() for role in each.roles]
    if meaning in BY_NAME:
        return [(name, role) for name, role in every_role if role in BY_NAME[meaning]]
    waiting = [(name, role) for name, role in every_role if f"{name}.{role}" in BY_TYPE[meaning]]
    found = set(waiting)
    while waiting:
        name, role = waiting.pop()
        for relation in schema.children(name):
            heirs = {(relation.child, own) for inherited, own in relation.mappings if inherited == role} - found
            found |= heirs
            waiting += heirs
    return [role for role in every_role if role in found]
