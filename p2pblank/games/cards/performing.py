"""Every table operation is checked, agreed to, done and announced (C18)."""

from dataclasses import replace

from p2pblank.errors import Refused
from p2pblank.games.cards import (
    cancelling,
    card_effects,
    consent,
    dares,
    moving_cards,
    picks,
    plays,
    routines,
    scoring,
    triggers,
    values,
)
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.blanks import is_released, next_blank
from p2pblank.games.cards.describing import describe
from p2pblank.games.cards.moves import Run
from p2pblank.games.cards.operations import Operation
from p2pblank.games.cards.records import Owed, Played, Request
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Action, Needing
from p2pblank.games.contract.state import leaders
from p2pblank.text import counted, listed, one_line


def by_hand(state: CardsState, player: str, operation: Operation) -> Action:
    play = state.playing
    if isinstance(operation, op.Timer) and dares.waiting(state):  # it teaches the card nothing
        return (yield from _propose(state, Request(player, operation, is_part=True)))
    if play and play.player == player and play.is_suggested and _is_next(play, operation):
        state.update_play(steps_left=play.steps_left[1:])
    yield from _propose(state, Request(player, operation))
    if state.playing and state.playing.player == player:
        state.update_play(by_hand=True)


def _is_next(play: Played, operation: Operation) -> bool:
    return any(type(step) is type(operation) for step in play.steps_left[:1])


def run(state: CardsState, player: str, move: Run) -> Action:
    play = state.playing
    if play is None or play.player != player or not play.steps_left:
        raise Refused("Your card has nothing more that it remembers.")
    step, *later = play.steps_left
    if routines.open_role(step) == op.THEM:
        later = [routines.cast(each, {op.THEM: state.seated(move.player)}) for each in later]
    state.update_play(steps_left=tuple(later), running=True)
    yield from _try(state, Request(player, move.step))


def settle(state: CardsState) -> Action:
    """Goes on with requests, picks, triggers and routines, for as long as nobody need be asked."""
    while True:
        if request := state.request:
            if request.player in state.away or consent.is_denied(state, request):
                state.request = None
                state.tell(f"{request.player} may not {describe(request.operation)}.")
            elif consent.is_granted(state, request):
                state.request = None
                yield from _try(state, request, agreed=True)
            else:
                return
            state.new_scene()
        yield from picks.settle(state)
        if state.picking or state.winners:
            return
        if state.parts:
            part, state.parts = state.parts[0], state.parts[1:]
            yield from _try(state, part)
        elif triggers.can_begin(state):
            triggers.begin_next(state)
        elif not (state.playing and (yield from _go_on(state, state.playing))):
            return


def _go_on(state: CardsState, play: Played) -> Needing[bool]:
    """Whether the play could take a step by itself."""
    if not play.steps_left:
        if play.closes_itself:
            plays.close(state)
        return play.closes_itself
    step, later = play.steps_left[0], play.steps_left[1:]
    if isinstance(step, op.SetDare) and routines.group_in(step):
        state.update_play(steps_left=(*_for_each(state, play.player, step), *later))
        return True
    if not play.running:
        return False
    wants_a_look = state.version > 1 and routines.filter_in(step) and not play.is_sequel
    if routines.open_role(step) or next_blank(step) or isinstance(step, op.SetDare) or wants_a_look:
        if play.is_sequel:  # nobody expects it to ask
            state.update_play(running=False)
            state.new_scene()
        return False
    state.update_play(steps_left=later)
    yield from _try(state, Request(play.player, step, is_set_off=play.is_set_off))
    return True


def settle_unasked(state: CardsState) -> None:
    """For the end of the game: does those steps of what is due that need nobody, and no chance."""
    state.open_plays, state.request, state.picking, state.parts = (), None, None, ()
    while state.due:
        triggers.begin_next(state)
        play = state.playing
        assert play is not None
        for whole in play.steps_left:
            for step in _for_each(state, play.player, whole):
                part = Request(play.player, step, is_part=True)
                if _needs_nothing(state.draft(), part):
                    next(_try(state, part), None)
        state.open_plays = ()


def _needs_nothing(trial: CardsState, request: Request) -> bool:
    if isinstance(request.operation, op.EndGame | op.Cancel):
        return False
    return next(_try(trial, request), None) is None and not (trial.request or trial.picking)


def _for_each(state: CardsState, player: str, operation: Operation) -> list[Operation]:
    if (group := routines.group_in(operation)) is None:
        return [operation]
    others, scores = state.leftwards(player), values.scores(state)
    members = {
        op.EACH: (player, *others),
        op.OTHERS: others,
        op.LEADER: leaders(scores),
        op.LAST: leaders({name: -score for name, score in scores.items()}),
    }[group]
    if isinstance(operation, op.Pair | op.Swap) and group in (op.LEADER, op.LAST):
        members = members[:1]  # a second swap would undo the point of the first
    steps = (routines.cast(operation, {group: member}) for member in members)
    return [part for step in steps for part in _for_each(state, player, step)]


def _try(state: CardsState, request: Request, *, agreed: bool = False) -> Action:
    """A step that cannot be done, such as stealing from an empty hand, is passed over."""
    try:
        yield from (_perform if agreed else _propose)(state, request)
    except Refused as refusal:
        state.tell(f"{request.player} cannot {describe(request.operation)}. {refusal.cause}")


def _propose(state: CardsState, request: Request) -> Action:
    player, operation = request.player, request.operation
    if state.version == 1 and not is_released(operation):
        raise Refused("This game began under older rules, which do not have that.")
    if blank := next_blank(operation):
        raise Refused(f"That operation has a blank. {blank.question}", "Fill it in first.")
    if routines.group_in(operation) and not isinstance(operation, op.SetDare):
        parts = _for_each(state, player, operation)
        each = (replace(request, operation=part, is_part=True) for part in parts)
        state.parts = (*each, *state.parts)
        _note(state, request)
        return
    if consent.is_granted(state, request):
        yield from _perform(state, request)
        return
    next(_perform(state.draft(), request), None)  # nobody is asked for the impossible
    state.tell(f"{player} asks to {_citing(describe(operation), _cause(state, operation))}.")
    if isinstance(operation, op.MoveCards) and operation.cards == op.THIS:
        # The play may be closed before the answer comes, and "this" would then mean nothing.
        source, card = moving_cards.source_of(state, operation), moving_cards.this_card(state)
        request = replace(request, operation=op.MoveCards(source, operation.to, (card,)))
    state.request = request
    state.new_scene()


def _perform(state: CardsState, request: Request) -> Action:
    player, operation = request.player, request.operation
    cause = _cause(state, operation)
    story = yield from _do(state, player, operation)
    state.tell(f"{player} {_citing(story, cause)}.")
    _note(state, request)
    if isinstance(operation, op.EndGame):
        if isinstance(operation.winners, str):
            triggers.happen(state, "game_end", None)
            if state.due:
                settle_unasked(state)
        state.declare(_winners(state, operation))


def _note(state: CardsState, request: Request) -> None:
    if (play := state.playing) and play.player == request.player and not request.is_part:
        state.update_play(operations=(*play.operations, request.operation)[: op.MAX_ROUTINE])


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
            state.last_roll = sum(rolls)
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
            winners = _winners(state, operation)
            by_name = isinstance(operation.winners, tuple)
            who = listed(winners) if by_name else f"the {operation.winners} score"
            return f"ends the game, with a win for {who}"
        case op.SetDare():
            return dares.begin(state, player, operation)
    return _mark(state, player, operation)


def _mark(state: CardsState, actor: str, operation: Operation) -> str:
    def gives(player: str | None) -> str:
        return "takes" if player == actor else f"gives {player}"

    match operation:
        case op.Adjust(player, int(by), reason):
            state.adjust(state.seated(player), by)
            return f"{gives(player)} {by:+,}" + (f" ({one_line(reason)})" if reason else "")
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
        case op.Score():
            return scoring.score(state, operation)
        case op.Pair():
            return scoring.pair(state, actor, operation)
        case op.Timer(int(seconds)):
            state.timer = state.next_serial(), seconds
            return f"starts a timer for {counted(seconds, 'second')}"
        case op.Nothing():
            return "does nothing"
    return card_effects.hang(state, actor, operation)


def _winners(state: CardsState, operation: op.EndGame) -> tuple[str, ...]:
    if isinstance(operation.winners, tuple):
        return tuple(dict.fromkeys(map(state.seated, operation.winners)))
    sign = -1 if operation.winners == "lowest" else 1
    return leaders({player: sign * score for player, score in values.scores(state).items()})
