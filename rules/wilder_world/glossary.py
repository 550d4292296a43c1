"""The game's words, each in a line or two."""

from rules.core.ruleset import Term

GLOSSARY = {
    "hp": Term("HP", "How long you can stay in a fight: 9 plus your bonus, less wound points."),
    "physical": Term("Physical damage", "Blows to the body. They may leave wounds."),
    "mental": Term("Mental damage", "Fear, drugs and jeers. They cost HP and leave no wounds."),
    "wounds": Term("Wound points", "Each lowers maximum HP by 1 until a long break or a miracle."),
    "fresh": Term(
        "Fresh wounds",
        "From the last fight's scene or a hazard since. Treatable, though not in a fight.",
    ),
    "toughness": Term("Toughness", "Each 3 physical damage beyond it is a wound after the fight."),
    "resistance_roll": Term(
        "Resistance roll",
        "A roll to withstand something. Toughness counts toward some; the GM says how.",
    ),
    "prowess": Term("Prowess", "Added to the die of a physical attack."),
    "defense": Term("Defense", "An attack deals what it beats this by. A tie is contact for 0."),
    "reflexes": Term("Reflexes", "Added to the die when you block, parry or dodge."),
    "guard": Term("On guard", "A defense roll counts if it beats your defense. Tying it misses."),
    "hazard": Term("Hazard", "Harm outside a fight, which gives wound points directly."),
    "lethal_peril": Term(
        "Lethal peril",
        "It kills a hero only where the adventure says so, and after a plain warning.",
    ),
    "lost_nerve": Term(
        "Lost nerve",
        "Failing the roll for a stunt that would be fatal means thinking better of it, unhurt.",
    ),
    "minor_npc": Term("Minor NPC", "Keeps one total of damage and takes no wounds."),
    "out_of_fight": Term("Out of the fight", "At 0 HP, but not dying. HP return when it ends."),
    "too_hurt": Term("Too hurt to fight", "No HP left under the wounds. Can still think and talk."),
    "dead": Term("Dead", "For a player character, only ever by the GM's mark."),
}
