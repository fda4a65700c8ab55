"""What a device signs towards a key and a shuffle, alike in the lobby and after Start."""

from collections.abc import Collection, Iterable
from itertools import islice

from p2pblank.key import generation, group, hiding, shuffle
from p2pblank.table.log.plan import Roles
from p2pblank.table.log.statements import Complaint, Confirmation, Endorsement, Mix
from p2pblank.table.secrets.mixing import Mixing
from p2pblank.table.start.key_making import KeyMaking, surprise_purpose
from sync.identity import DeviceId, Identity


def best_dealers(
    roles: Roles, needed: Collection[DeviceId], reach: Collection[DeviceId]
) -> tuple[DeviceId, ...]:
    """As few more as will do, and those who are awake first."""
    others = (device for device in roles.holders if device not in needed)
    awake_first = sorted(others, key=lambda device: device not in reach)
    return (*needed, *awake_first[: max(0, roles.threshold - len(needed))])


def endorsement(making: KeyMaking, identity: Identity) -> Endorsement:
    if making.key_source is not making:
        return Endorsement(making.id, None)
    part = generation.contribute(making.id, identity, making.holders, making.threshold)
    return Endorsement(making.id, part)


def confirmation(
    making: KeyMaking, identity: Identity, secrets: Iterable[bytes]
) -> Confirmation | Complaint:
    try:
        making.holding(identity)
    except generation.FalsePart as false:
        return Complaint(making.id, making.key_source.dealers[false.contributor])
    hidden = tuple(
        hiding.hide(making.key, identity, surprise_purpose(number), secret)
        for number, secret in enumerate(islice(secrets, making.hides[identity.id]))
    )
    return Confirmation(making.id, making.endorsement_ids, hidden)


def next_to_mix(mixing: Mixing, roles: Roles, reach: Collection[DeviceId]) -> list[DeviceId]:
    """Those who could make the next pass, in the order in which they should try: laptops first."""
    chain = mixing.likely_chain()
    if len(chain) >= mixing.key.threshold:
        return []
    first = mixing.number % len(roles.holders)
    holders = roles.holders[first:] + roles.holders[:first]
    used = mixing.failed | {link.author for link in chain}
    able = (device for device in holders if device in reach and device not in used)
    return sorted(able, key=lambda device: device not in roles.orderers)


def own_pass(mixing: Mixing, identity: Identity) -> Mix | None:
    """On top of the likely chain. None while it is being made, and once it has been signed."""
    chain = mixing.likely_chain()
    tip = chain[-1].id if chain else None
    if any(p.author == identity.id and p.body.after == tip for p in mixing.passes.seen.values()):
        return None
    context, pile = mixing.context(identity.id), mixing.pile_after(chain)

    def work() -> Mix | None:
        seed = identity.derive("shuffle")
        try:
            return Mix(mixing.number, tip, shuffle.shuffle(context, mixing.key.point, pile, seed))
        except group.Malformed:
            return None  # the pass before ours is false, as its check will show

    return mixing.job((context, tip), work) if len(pile) == len(mixing.pile) else None
