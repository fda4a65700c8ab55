"""Every table operation is checked, agreed to, done and announced (C18)."""

from p2pblank.errors import Refused
from p2pblank.games.cards import (
    cancelling,
    card_effects,
    consent,
    moving_cards,
    picks,
    routines,
    values,
)
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.blanks import next_blank
from p2pblank.games.cards.describing import describe
from p2pblank.games.cards.moves import Run
from p2pblank.games.cards.operations import Operation
from p2pblank.games.cards.records import Owed, Request
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Action, Needing
from p2pblank.games.contract.state import leaders
from p2pblank.text import listed, one_line


def by_hand(state: CardsState, player: str, operation: Operation) -> Action:
    yield from _propose(state, player, operation)
    if state.playing and state.playing.player == player:
        state.update_play(by_hand=True)


def run(state: CardsState, player: str, move: Run) -> Action:
    play = state.playing
    if play is None or play.player != player or not play.steps_left:
        raise Refused("Your card has nothing more that it remembers.")
    step, *later = play.steps_left
    if routines.open_role(step) == op.THEM:
        later = [routines.cast(each, {op.THEM: state.seated(move.player)}) for each in later]
    state.update_play(steps_left=tuple(later), running=True)
    yield from _try(state, player, move.step)


def settle(state: CardsState) -> Action:
    """Goes on with requests, picks and routines, for as long as nobody need be asked."""
    while True:
        if request := state.request:
            if request.player in state.away or consent.is_denied(state, request):
                state.request = None
                state.tell(f"{request.player} may not {describe(request.operation)}.")
            elif consent.is_granted(state, request):
                state.request = None
                yield from _try(state, request.player, request.operation, agreed=True)
            else:
                return
            state.new_scene()
        yield from picks.settle(state)
        play = state.playing
        if state.picking or state.winners or not (play and play.running and play.steps_left):
            return
        step = play.steps_left[0]
        if routines.open_role(step) or next_blank(step):
            return
        state.update_play(steps_left=play.steps_left[1:])
        yield from _try(state, play.player, step)


def _try(state: CardsState, player: str, operation: Operation, *, agreed: bool = False) -> Action:
    """A step that cannot be done, such as stealing from an empty hand, is passed over."""
    try:
        yield from (_perform if agreed else _propose)(state, player, operation)
    except Refused as refusal:
        state.tell(f"{player} cannot {describe(operation)}. {refusal.cause}")


def _propose(state: CardsState, player: str, operation: Operation) -> Action:
    if blank := next_blank(operation):
        raise Refused(f"That operation has a blank. {blank.question}", "Fill it in first.")
    request = Request(player, operation)
    if consent.is_granted(state, request):
        yield from _perform(state, player, operation)
        return
    next(_perform(state.draft(), player, operation), None)  # nobody is asked for the impossible
    state.tell(f"{player} asks to {_citing(describe(operation), _cause(state, operation))}.")
    if isinstance(operation, op.MoveCards) and operation.cards == op.THIS:
        # The play may be closed before the answer comes, and "this" would then mean nothing.
        source, card = moving_cards.source_of(state, operation), moving_cards.this_card(state)
        request = Request(player, op.MoveCards(source, operation.to, (card,)))
    state.request = request
    state.new_scene()


def _perform(state: CardsState, player: str, operation: Operation) -> Action:
    cause = _cause(state, operation)
    story = yield from _do(state, player, operation)
    state.tell(f"{player} {_citing(story, cause)}.")
    if (play := state.playing) and play.player == player:
        state.update_play(operations=(*play.operations, operation)[: op.MAX_ROUTINE])
    if isinstance(operation, op.EndGame):
        state.declare(_winners(state, operation))


def _cause(state: CardsState, operation: Operation) -> str:
    """The title of the card that it is done for, if any."""
    play = state.playing
    if play is None or (isinstance(operation, op.Cancel) and play.answers is None):
        return ""
    return state.title(play.card)


def _citing(story: str, cause: str) -> str:
    return f"{story}, for {cause}" if cause and cause not in story else story


def _do(state: CardsState, player: str, operation: Operation) -> Needing[str]:
    match operation:
        case op.MoveCards():
            return (yield from moving_cards.move_cards(state, player, operation))
        case op.Swap():
            return (yield from moving_cards.swap(state, operation))
        case op.ShufflePile():
            yield from state.shuffle()
            return "shuffles the pile"
        case op.RollDice(sides, count):
            rolls = []
            for _ in range(count):
                rolls.append((yield from state.roll(player, sides)) + 1)
            total = f", {sum(rolls)} in all" if count > 1 else ""
            kind = "" if sides == 6 else f" (d{sides})"
            return f"rolls {listed(map(str, rolls))}{total}{kind}"
        case op.FlipCoin():
            return f"flips {'tails' if (yield from state.roll(player, 2)) else 'heads'}"
        case op.Show():
            return moving_cards.show(state, player, operation)
        case op.AskToPick():
            return picks.ask(state, player, operation)
        case op.Cancel():
            return (yield from cancelling.cancel(state, player))
        case op.EndGame():
            return f"ends the game, with a win for {listed(_winners(state, operation))}"
    return _mark(state, player, operation)


def _mark(state: CardsState, actor: str, operation: Operation) -> str:
    def gives(player: str | None) -> str:
        return "takes" if player == actor else f"gives {player}"

    match operation:
        case op.Adjust(player, int(by), reason):
            state.adjust(state.seated(player), by)
            return f"{gives(player)} {by:+,}" + (f" ({one_line(reason)})" if reason else "")
        case op.Revalue():
            return card_effects.revalue(state, operation)
        case op.Modify():
            return card_effects.modify(state, operation)
        case op.Counter():
            return card_effects.count(state, operation)
        case op.Pin():
            return card_effects.pin(state, operation)
        case op.Skip(str(player)):
            card_effects.owe(state, Owed("skip", player))
            return "will miss a turn" if player == actor else f"makes {player} miss a turn"
        case op.ExtraTurn(str(player)):
            card_effects.owe(state, Owed("turn", player))
            return f"{gives(player)} an extra turn"
        case op.ExtraPlay(str(player)):
            card_effects.owe(state, Owed("play", player))
            return f"{gives(player)} an extra play"
        case op.Reverse():
            card_effects.reverse(state)
            return "reverses the order of play"
    raise AssertionError(f"{type(operation).__name__} has no rule")


def _winners(state: CardsState, operation: op.EndGame) -> tuple[str, ...]:
    if isinstance(operation.winners, tuple):
        return tuple(dict.fromkeys(map(state.seated, operation.winners)))
    sign = -1 if operation.winners == "lowest" else 1
    return leaders({player: sign * score for player, score in values.scores(state).items()})
