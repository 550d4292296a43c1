"""The game's words, each in a line or two."""

from rules.core.ruleset import Term

_DRAINS = "Drains its rank in vigor each World's Turn, or Health if no vigor is left."
_SICKNESS = "Hinders Physical Aspects, unless a house rule says otherwise."
_MEANINGS = {
    "health": "Damage takes this first. At 0 a creature is on Death's Door.",
    "vigor": "Takes the damage that Health cannot, and is what cold and choking drain.",
    "hindrance": "Every rank that bears on a roll, added up.",
    "staggered": "Hinders Physical Aspects. No Actions that need two hands.",
    "stunned": "Hinders every Aspect. At the maximum rank it knocks out.",
    "restrained": "Hinders Physical Aspects. No Move Actions. Shares its holder's square.",
    "blinded": "Hinders Actions that need sight.",
    "deafened": "Hinders Actions that need hearing.",
    "silenced": "Hinders Actions that need speech.",
    "poisoned": _SICKNESS,
    "diseased": _SICKNESS,
    "troubled": "Hinders all Actions.",
    "distracted": "Hinders all Actions.",
    "frightened": "Hinders Actions against its source, and bars moving closer to it.",
    "charmed": "Hinders Actions that go against the charm.",
    "confused": "Hinders all Actions.",
    "natural_conditions": (
        "Burning, Freezing, Suffocating and Petrifying. Only a natural Pressure, such as Fire or"
        " Cold, brings one on."
    ),
    "pressure": "Fire starts Burning, and Cold starts Freezing, unless the armor resists it.",
    "burning": (
        "From Fire Pressure. Each World's Turn: its rank in damage, rank +1, armor and apparel"
        " Quality -1."
    ),
    "freezing": f"From Cold Pressure. Hinders Physical Aspects. {_DRAINS}",
    "suffocating": f"Starts when a creature cannot breathe. {_DRAINS}",
    "petrifying": f"Hinders Physical Aspects. {_DRAINS}",
    "prone": "Staggered to the maximum rank: down, or unable to keep composure.",
    "unconscious": "No Actions and no active resistance. Armor and lingering magic still count.",
    "asleep": "Unconscious until another creature or a loud noise rouses them.",
    "collapsing": "Failed the Death's Door Check. Unless healed, falls unconscious next turn.",
    "dead": "Was on Death's Door, unconscious and without vigor when the World turned.",
    "engagement": "A fight, in Rounds. Each Round ends with the World's Turn.",
    "trauma": "A new Trouble or Scar, on first reaching Death's Door in an Engagement.",
    "trouble": "Calls for a Resolve Check when invoked. A failure raises Troubled by 1.",
    "scar": "Hinders Actions with one Physical Aspect by 1.",
    "too_troubled": "Six Troubles: spend Downtime recovering, or retire.",
    "malady": "A poison or disease, Tested against until it is overcome or cured.",
    "touch": "Caught by touching it.",
    "ingestion": "Caught by eating or drinking it.",
    "inhalation": "Caught by sharing its cloud's square without a face covering.",
    "injury": "Caught only from an Action that wounds.",
}

GLOSSARY = {key: Term(key.replace("_", " ").capitalize(), text) for key, text in _MEANINGS.items()}
GLOSSARY["deaths_door"] = Term(
    "Death's Door", "No Health: damage takes vigor, and each World's Turn calls for a Check."
)
