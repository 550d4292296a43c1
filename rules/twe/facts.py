"""How the log words each step, and for whom."""

from rules.core.facts import Full, Gm, Open, Own, Phrasebook

PHRASES = Phrasebook()
_add = PHRASES.add

# One hit.
HIT = _add("hit", Own("takes {amount} {damage}"), Open("is hit"), joint=None)
HIT_BY = _add(
    "hit_by",
    Full("takes {amount} {damage} from {by}"),
    Own("takes {dealt} {damage} from {by}"),
    Open("is hit by {by}"),
    joint=None,
)
MIGHT = _add("might", Full("+1 might"))
HALVED = _add("halved", Full("halved to {amount} for fainting"))
QUEUED = _add("queued", Own("it queues until the open choice is made"), joint=": ")
DEQUEUED = _add("dequeued", Own("takes the queued {amount} {damage}"), Open("is hit"), joint=None)
EPIC = _add("epic", Own("which is {amount} lethal"))
IMMUNE = _add("immune", Own("no effect, being {reason}"), joint=": ")
ARMOR = _add("armor", Own("-{amount} armor"))
RESISTED = _add("resisted", Own("-{amount} resistance"))
ABSORBED = _add("absorbed", Own("nothing gets through"), joint=": ")
CONVERTED = _add("converted", Own("turned to {damage} by shattering"))
DROPS = _add("drops", Own("drops to {tier} {value}"), joint=": ")
STAYS_DOWN = _add("stays_down", Open("stays knocked out"))

# Choices.
MAY_SACRIFICE = _add("may_sacrifice", Own("may sacrifice instead"))
MUST_CHOOSE_SACRIFICE = _add(
    "must_choose_sacrifice", Own("would fall, and may sacrifice instead"), joint=": "
)
SACRIFICES = _add("sacrifices", Open("sacrifices"))
TAKES_IT = _add("takes_it", Own("does not sacrifice"))
MAY_STAY = _add("may_stay", Own("may stay in the fight"))
STAYS = _add("stays", Open("stays in the fight"))
MUST_ROLL = _add("must_roll", Own("must roll for {harm}"))
REROLLS = _add("rerolls", Own("rerolls the 12"))
AWAITS_F = _add("awaits_f", Open("awaits one of the four Fs"))
FORCED = _add("forced", Open("is forced: {f:title}"))
BELIEVES = _add("believes", Own("“{text}”"), joint=" ")
MAY_SHIFT = _add("may_shift", Own("may shift it"))
ACCEPTS = _add("accepts", Open("accepts {f:title}"))
SHIFTS = _add("shifts", Open("shifts to {f:title}"))
PERSUASION_CLEARED = _add("persuasion_cleared", Own("is free of the {f:title}"))

# Lasting harm.
INJURED = _add("injured", Own("is {injury:title}"), Open("is badly harmed"))
CURED = _add("cured", Own("is no longer {injury:title}"))
KNOCKED_OUT = _add("knocked_out", Open("is knocked out"))
SHATTERED = _add("shattered", Open("is shattered"))
RIVENS = _add("rivens", Own("begins rivening at {value}"), Open("begins rivening"))
RIVEN = _add("riven", Own("rivens on after a {result}: the die shows {value}"))
BURNS_OUT = _add("burns_out", Own("fails, and the rivening die runs out"))
DIES = _add("dies", Open("dies"))

# Recovery, and dice moved by hand.
HEALS = _add("heals", Own("heals {amount} {track}"), Open("is tended"), joint=None)
RISES = _add("rises", Own("rises to {tier} {value}"), joint=": ")
CANNOT_HEAL = _add("cannot_heal", Own("no effect, being {reason}"), joint=": ")
MOVED = _add("moved", Own("has {track} moved from {old_tier} {old} to {tier} {value}"))
PUT_BACK = _add("die_put_back", Own("returns to {tier} {value}"))
WAKES = _add("wakes", Open("wakes"))
MENDS = _add("mends", Open("is no longer shattered"))
COOLS = _add(
    "cools",
    Own("stops rivening, on fainting {stamina} and breaking {poise}"),
    Open("stops rivening"),
)
RESTS = _add("rests", Own("is rested"))
OVERRIDDEN = _add("overridden", Own("has {field:words} set to {value} by the GM's override"))
PROMPTS_DROPPED = _add("prompts_dropped", Gm("has open choices and queued hits dropped"))
