"""Trigger words that news needs and that FrameNet lacks or has too few examples of. The lists are model-written."""

_ADDED = {
    "Activity_pause": "suspension.n",
    "Appointing": "appointment.n, nominate.v, nomination.n, reappoint.v",
    "Arrest": "rearrest.v",
    "Attack": "air strike.n, airstrike.n, cyberattack.n, shell.v, shelling.n, strafe.v",
    "Catastrophe": (
        "avalanche.n, derailment.n, drought.n, epidemic.n, famine.n, flood.n, flooding.n, landslide.n, mudslide.n, "
        "outbreak.n, pandemic.n, shipwreck.n, tsunami.n"
    ),
    "Cause_harm": "harm.v, stabbing.n",
    "Cause_to_end": "abolish.v, call off.v, cancel.v, cancellation.n, repeal.v, rescind.v, revoke.v",
    "Change_of_leadership": "re-elect.v, re-election.n, reelect.v, reelection.n, unseat.v",
    "Choosing": "referendum.n, vote.n, vote.v",
    "Commerce_sell": "selling.n",
    "Endeavor_failure": "bankruptcy.n, go bankrupt.v, insolvency.n",
    "Explosion": "eruption.n",
    "Fire_burning": "bushfire.n, wildfire.n",
    "Firing": "lay off.v, layoff.n",
    "Giving": "award.v, grant.v",
    "Inhibit_movement": "detention.n, lockdown.n, quarantine.n, quarantine.v",
    "Killing": "gun down.v",
    "Medical_intervention": "immunization.n, immunize.v, vaccinate.v, vaccination.n",
    "Notification_of_charges": "impeach.v, impeachment.n, lawsuit.n, prosecute.v, sue.v",
    "Political_actions": "boycott.n, boycott.v, walkout.n",
    "Protest": "riot.n, riot.v, rioting.n, sit-in.n",
    "Quitting": "stand down.v, step aside.v, step down.v",
    "Releasing": "parole.v",
    "Removing": "deport.v, deportation.n",
    "Rescuing": "rescue.n",
    "Theft": "loot.v, looting.n, plunder.v",
    "Use_firearm": "gunfire.n, gunshot.n",
    "Weather": "cyclone.n, heatwave.n, hurricane.n, tornado.n, typhoon.n",
}
# WordNet leads from a type to these words by a sense that news seldom means.
_MISLEADING = (
    "accrete.v accretion.n conservation.n derive.v determination.n downgrade.v elements.n enterprise.n harry.v "
    "hurdle.v marathon.n mitigate.v offence.n operations.n precaution.n scoring.n slight.n slug.v sub.v takedown.n "
    "telescope.v upgrade.v vapour.n wind.n workflow.n"
)

ADDED_UNITS = {name: units.split(", ") for name, units in _ADDED.items()}
# WordNet has no say on these.
SETTLED_UNITS = frozenset(_MISLEADING.split()).union(*ADDED_UNITS.values())
