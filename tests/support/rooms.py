"""Real tables in a simulated room, at the moment when a test takes over."""

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.table.log import entries
from scripts.simulation.room import Room
from sync.replica import record_in
from tests.support.cards import card


def numbered_cards(count, text=""):
    return [card(f"Card <{number}>", 1, text) for number in range(count)]


def is_calm(room):
    def calm(laptop):
        snapshot, part = laptop.snapshot, laptop.table.participant
        return (
            part
            and part.seats.is_settled
            and snapshot.public
            and snapshot.seen == max(other.snapshot.seen for other in room.up)
            and not any(s.busy or getattr(s.view, "unopened", 0) for s in snapshot.sights.values())
        )

    return all(map(calm, room.up))


def settle(room):
    room.run_for(0.1)
    room.run_until(lambda: is_calm(room), 60)
    room.run_for(0.1)


def cards_room(laptops=3, cards=None, *, phones=0, seed=1, prepare=None, **settings):
    """Dealt, with nobody playing. Ana starts, and is the first scribe."""
    room = Room(seed, laptops, phones=phones, auto=False)
    if prepare:
        prepare(room)
    settings = CardsSettings(**{"first": "Ana", "target": 100, **settings})
    room.open(settings, numbered_cards(4 * len(room.devices) + 6) if cards is None else cards)
    settle(room)
    return room


def questions_room(laptops=3, *, phones=0, seed=1, prepare=None):
    room = Room(seed, laptops, phones=phones, auto=False)
    if prepare:
        prepare(room)
    room.open(QuestionsSettings(board="short", first="Ana"))
    settle(room)
    return room


def let_bots_play(room):
    for device in room.devices:
        device.auto = True


def view(laptop):
    return laptop.snapshot.sights[laptop.name].view


def moves(laptop):
    return laptop.snapshot.sights[laptop.name].moves


def refusals(laptop):
    return [str(refusal) for _, refusal in laptop.table.participant.seats.refusals]


def stored(laptop):
    return [entries.read(record_in(change)) for change in laptop.disk]


def forge(laptop, body):
    """What a patched copy can do: sign anything with its own key."""
    laptop.due = laptop.room.now
    return laptop.table.admission.write(entries.signed(laptop.room.id, laptop.identity, body))
