"""One hit, step by step. All damage comes through `strike`."""

from rules.twe import facts
from rules.twe.falls import lower
from rules.twe.sacrifice import hold_for_sacrifice, may_sacrifice, offer_sacrifice
from rules.twe.sheet import ARMOR_RESISTANCE, DamageType, Figure, Hit, Play

LETHAL_PER_EPIC = 5
WHEN_SHATTERED: dict[DamageType, DamageType] = {"flush": "bashing", "chaos": "lethal"}


def strike(play: Play, targets: list[Figure], hit: Hit) -> None:
    """Send `hit`, whose amount is as entered. The attacker's tier is read once for all targets."""
    attacker = play[hit.attacker] if hit.attacker else None
    tier = attacker.sheet.tier("stamina") if attacker else None
    dealt = hit.but(
        amount=_with_tier(hit.amount, tier, round_up=play.house_rules.halving == "up"),
        attacker_is_npc=bool(attacker and not attacker.character.is_player_character),
    )
    for target in targets:
        _announce(target, hit, dealt, attacker, tier)
        if target.character.is_waiting:
            target.set(queue=(*target.sheet.queue, dealt))
            target.tell(facts.QUEUED)
        else:
            land(target, dealt)


def run_queue(who: Figure) -> None:
    while who.sheet.queue and not who.character.is_waiting:
        hit, *later = who.sheet.queue
        who.set(queue=tuple(later))
        who.tell(facts.DEQUEUED, amount=hit.amount, damage=describe(hit))
        land(who, hit)


def land(target: Figure, hit: Hit) -> None:
    from_epic = hit.type == "epic"
    if from_epic:
        hit = hit.but(amount=hit.amount * LETHAL_PER_EPIC, type="lethal")
        target.tell(facts.EPIC, amount=hit.amount)
    if reason := _immunity(target, hit):
        target.tell(facts.IMMUNE, reason=reason)
        return
    hit = _resist(target, hit)
    if hit.amount == 0:
        target.tell(facts.ABSORBED)
        return
    hit = _convert(target, hit)
    if from_epic or not may_sacrifice(target, hit):
        lower(target, hit, from_epic=from_epic)
    elif hit.amount >= target.sheet.points("stamina"):
        hold_for_sacrifice(target, hit)
    else:
        before = target.sheet.stamina
        lower(target, hit)
        offer_sacrifice(target, hit, before)


def describe(hit: Hit) -> str:
    manner = "elemental " if hit.elemental else "penetrating " if hit.penetrating else ""
    return manner + hit.type + (" past armor" if hit.ignores_armor and not manner else "")


def _with_tier(amount: int, tier: str | None, *, round_up: bool) -> int:
    if tier == "might":
        return amount + 1
    if tier == "fainting":
        return (amount + round_up) // 2
    return amount


def _announce(
    target: Figure, hit: Hit, dealt: Hit, attacker: Figure | None, tier: str | None
) -> None:
    if attacker is None:
        target.tell(facts.HIT, amount=hit.amount, damage=describe(hit))
        return
    target.tell(
        facts.HIT_BY, amount=hit.amount, dealt=dealt.amount, damage=describe(hit), by=attacker
    )
    if tier == "might":
        target.tell(facts.MIGHT, by=attacker)
    elif tier == "fainting":
        target.tell(facts.HALVED, amount=dealt.amount, by=attacker)


def _immunity(target: Figure, hit: Hit) -> str | None:
    if target.sheet.dead:
        return "dead"
    if target.sheet.rivening:
        return "immune while rivening"
    if hit.elemental and target.sheet.elemental_immunity:
        return "immune to the elements"
    return None


def _resist(target: Figure, hit: Hit) -> Hit:
    if hit.penetrating or hit.elemental:
        return hit
    physical = hit.type in ("bashing", "lethal")
    armor = ARMOR_RESISTANCE[target.sheet.armor] if physical and not hit.ignores_armor else 0
    resistance: int = getattr(target.sheet.resistance, hit.type)
    if armor:
        target.tell(facts.ARMOR, amount=armor)
    if resistance:
        target.tell(facts.RESISTED, amount=resistance)
    return hit.but(amount=max(0, hit.amount - armor - resistance))


def _convert(target: Figure, hit: Hit) -> Hit:
    if not target.sheet.shattered or hit.type not in WHEN_SHATTERED:
        return hit
    target.tell(facts.CONVERTED, damage=WHEN_SHATTERED[hit.type])
    return hit.but(type=WHEN_SHATTERED[hit.type])
