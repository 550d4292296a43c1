"""Every game has these."""

from rules.core.command import Command
from rules.core.extras import counters, kit_edits, lists, rolls, tables, tags

COMMANDS: tuple[type[Command], ...] = (
    *(rolls.RollDice, rolls.AddRoll, rolls.EditRoll, rolls.RemoveRoll),
    *(counters.AddCounter, counters.StepCounter, counters.EditCounter, counters.RemoveCounter),
    *(tags.AddTag, tags.EditTag, tags.RemoveTag),
    *(lists.AddEntry, lists.EditEntry, lists.MoveEntry, lists.GiveEntry, lists.RemoveEntry),
    *(tables.AddTable, tables.EditTable, tables.RemoveTable, tables.RollOnTable),
    *(kit_edits.SaveKitCounter, kit_edits.SaveKitTag, kit_edits.SaveKitList),
    *(kit_edits.SaveKitRoll, kit_edits.RemoveFromKit, kit_edits.HandOutKit),
)
