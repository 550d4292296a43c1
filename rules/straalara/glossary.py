"""The game's words, each in a line or two."""

from rules.core.ruleset import Term

_MEANINGS = {
    "willpower": "The dots: your pool on a Willpower roll, and the most you can hold.",
    "temporary_willpower": "The boxes: points to spend, and the difficulty of swaying you.",
    "virtue": "Living up to it restores all Willpower.",
    "vice": "Indulging it restores a point or more. With no Willpower left, it rules you.",
    "nature": "As many notable successes by it as your Willpower earn a point.",
    "derangement": "A point holds it off for a scene. Doing so often can weaken or cure it.",
    "automatic_success": "Bought before the roll, once a turn. Nothing cancels it.",
    "overcoming_injury": "No dice or movement penalties until the next turn.",
    "bashing": "The lightest wound, marked /.",
    "lethal": "A graver wound, marked X. It pushes bashing down the track.",
    "aggravated": "The gravest wound, marked *. It goes at the top of the track.",
    "dice_penalty": "That of the lowest marked box. Soak, aborting and mechanical damage are free.",
    "incapacitated": "The last box is marked: no actions, and Willpower cannot overcome it.",
    "torpor": "A deathlike sleep: no actions, and Willpower cannot overcome it.",
    "dead": "Only ever by the GM's ruling.",
}

GLOSSARY = {key: Term(key.replace("_", " ").capitalize(), text) for key, text in _MEANINGS.items()}
