"""1,000 Blank Cards: one reducer that decides what is legal, for every seat alike."""

from collections.abc import Iterable, Mapping

from p2pblank.errors import Refused
from p2pblank.games.cards import (
    carrying_on,
    consent,
    dares,
    epilogue,
    legal_moves,
    performing,
    picks,
    places,
    plays,
    suggestions,
    triggers,
    turns,
    undoing,
    values,
    witnesses,
    writing_in,
)
from p2pblank.games.cards import moves as m
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.moving_cards import checked_choice, named
from p2pblank.games.cards.records import Spot
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.state import CardsState
from p2pblank.games.cards.view import CardsView, public_view, seat_view
from p2pblank.games.contract.moves import Hidden, Move, Pass
from p2pblank.games.contract.needs import Action, Needing, Slot
from p2pblank.games.contract.rules import Rules, Waiting
from p2pblank.games.contract.state import Secrets, leaders
from p2pblank.text import listed

_TIMER = "timer"


class CardsRules(Rules[CardsState]):
    title = "1,000 Blank Cards"
    max_seats = 8
    move_type = m.CardsMove
    settings: CardsSettings

    def scores(self, state: CardsState) -> dict[str, int]:
        return values.scores(state)

    def view(self, state: CardsState, player: str | None, secrets: Secrets) -> CardsView:
        return self.views(state, [player] if player else [], secrets)[player]

    def views(
        self, state: CardsState, players: Iterable[str], secrets: Secrets
    ) -> Mapping[str | None, CardsView]:
        public = public_view(state, self.settings)
        return {None: public, **{p: seat_view(public, state, p, secrets) for p in players}}

    def granted(self, state: CardsState) -> Iterable[tuple[str, Slot]]:
        holders = {at(p): p for p in state.remaining for at in (places.hand, places.down)}
        held = ((holders[s.place], slot) for slot, s in state.spots.items() if s.place in holders)
        shown = ((look.viewer, slot) for look in state.looks for slot in state.shown(look))
        return [(who, slot) for who, slot in (*held, *shown) if slot not in state.faces]

    def timers(self, state: CardsState) -> dict[str, float]:
        timers = super().timers(state)
        if state.timer and not state.winners:
            timers[f"{_TIMER} {state.timer[0]}"] = state.timer[1]
        return timers

    def chore(self, state: CardsState, player: str, secrets: Secrets) -> Move | None:
        if state.winners or not (state.playing and plays.is_unread(state, player)):
            return None
        steps = suggestions.for_play(state.card(state.playing.card), state.playing.on)
        return m.Suggest(steps) if steps else None

    def prepare(self, state: CardsState, player: str, move: Move, secrets: Secrets) -> Move:
        if isinstance(move, m.Pick):
            picks.check(state, player, move)  # once it is sealed, nobody can
        return move

    def is_secret(self, state: CardsState, move: Move) -> bool:
        everyone = state.picking is not None and state.picking.ask.player == op.EVERYONE
        return everyone and isinstance(move, m.Pick)

    def _set_up(
        self, players: tuple[str, ...], first: str, slots: tuple[Slot, ...]
    ) -> Needing[CardsState]:
        state = CardsState(players=players, turn=first)
        state.spots = {slot: Spot(places.PILE, state.next_serial()) for slot in slots}
        yield from state.shuffle()
        for player in players:
            turns.refill(state, player, self.settings)
        state.tell(f"The deck is shuffled and dealt. {first} goes first.")
        turns.begin(state, first, self.settings)
        return state

    def _deal_again(self, state: CardsState, slots: tuple[Slot, ...], table: bytes) -> Action:
        return carrying_on.deal_again(state, slots, table)

    def _seat(self, state: CardsState, player: str) -> Action:
        # A cancel or an undo must not take the newcomer's hand away again.
        open_plays, state.open_plays, state.history = state.open_plays, (), ()
        if not state.pile_searched:
            turns.refill(state, player, self.settings)
        state.open_plays = open_plays
        yield from ()

    def _move(self, state: CardsState, player: str, move: Move) -> Action:
        if state.winners and not isinstance(move, m.Box):
            raise Refused("The game is won.", "All that is left is the vote on cards.")
        if state.version == 1 and _is_new(move):
            raise Refused("This game began under older rules, which do not have that.")
        match move:
            case m.Box(cards):
                epilogue.vote(state, player, cards)
            case m.Consent(give):
                consent.answer(state, player, give)
            case m.Pick():
                picks.answer(state, player, move)
            case Hidden(slot):
                picks.answer(state, player, slot)
            case Pass() if state.picking:
                picks.answer(state, player, None)
            case m.CloseLook():
                if all(look.viewer != player for look in state.looks):
                    raise Refused("You are not looking at anything.")
                state.looks = tuple(look for look in state.looks if look.viewer != player)
            case m.Write():
                plays.write(state, player, move)
            case m.Suggest(steps):
                yield from _take_suggestion(state, player, steps)
            case m.Undo(action):
                yield from undoing.undo(state, player, action)
            case _:
                yield from self._act_undoably(state, player, move)

    def _act_undoably(self, state: CardsState, player: str, move: Move) -> Action:
        before = state.draft()
        yield from self._act(state, player, move)
        state.last_actor, state.pause = player, None
        if state.parts:
            yield from performing.settle(state)  # for the line that an undo will name
        if not isinstance(move, op.RollDice | op.FlipCoin):
            undoing.remember(state, before)

    def _act(self, state: CardsState, player: str, move: Move) -> Action:
        match move:
            case m.Interrupt() | m.TurnUp():
                return (yield from self._interrupt(state, player, move))
            case m.Catch():
                return triggers.catch(state, player, move)
            case m.Add(written):
                return (yield from writing_in.add(state, player, written, self.settings))
        takes_turn = isinstance(move, m.Play | m.Discard | Pass)
        if (
            state.request
            or state.picking
            or (takes_turn and not legal_moves.is_between_plays(state))
        ):
            wait = legal_moves.waiting(state)
            raise Refused(f"The table is waiting for {listed(wait.players)} to {wait.to}.")
        if takes_turn and state.pause:
            raise Refused("The game is about to end.", "Only a card played out of turn can answer.")
        if takes_turn:
            turns.spend(state, player)
            witnesses.renew_draws(state, player)
        match move:
            case m.Play(card, face_down=True):
                yield from plays.lay_face_down(state, player, card)
            case m.Play(card, on):
                yield from plays.play(state, player, card, on)
            case m.Discard(cards):
                hand = places.hand(player)
                chosen = checked_choice(state, player, hand, cards)
                yield from state.move(chosen, places.DISCARDS)
                state.idle_turns = 0
                state.tell(f"{player} discards {named(state, chosen, hand, places.DISCARDS)}.")
            case Pass():
                state.idle_turns += 1
                state.tell(f"{player} passes.")
            case m.Done(remember):
                plays.done(state, player, remember)
            case m.Dare():
                dares.answer(state, player, move)
            case m.Run():
                state.new_scene()
                yield from performing.run(state, player, move)
            case _:
                assert isinstance(move, op.Operation)
                yield from performing.by_hand(state, player, move)

    @staticmethod
    def _interrupt(state: CardsState, player: str, move: m.Interrupt | m.TurnUp) -> Action:
        if move.card is None:
            raise Refused("Choose the card to play out of turn.")
        latest = state.answerable.number if state.answerable else None
        if isinstance(move, m.Interrupt) and move.answering not in (None, latest):
            raise Refused("Another card was played first.", "Look, and play again if you mean to.")
        if state.playing:
            state.update_play(running=False)
            if pending := state.request or state.picking:
                _put_off(state, pending.player)
        state.request, state.picking, state.parts = None, None, ()
        if isinstance(move, m.TurnUp):
            down = places.down(player)
            yield from plays.play(state, player, move.card, None, ", turning it up", down)
        else:
            yield from plays.play(state, player, move.card, None, " out of turn")

    def _proceed(self, state: CardsState) -> Action:
        yield from self._go_on(state)
        while not state.winners and triggers.can_begin(state):
            yield from self._go_on(state)

    def _go_on(self, state: CardsState) -> Action:
        if not state.winners:
            yield from performing.settle(state)
        if state.winners:
            state.history = ()
            state.over = not self.settings.epilogue
            if not state.over:
                epilogue.settle(state)
            return
        yield from self._tidy(state)
        if not legal_moves.is_between_plays(state):
            state.pause = None
        elif ending := self._ending(state):
            if state.pause is None:
                state.begin_pause(ending, state.last_actor)
                state.tell(f"{ending}. Does it stand?")
        else:
            state.pause = None
            if not state.may_play and not state.due:
                turns.pass_on(state, self.settings)

    @staticmethod
    def _tidy(state: CardsState) -> Action:
        while state.playing and state.playing.player in state.away:
            plays.close(state)
        for slot in state.at(places.IN_PLAY):
            if all(play.card != slot for play in state.open_plays):  # a cancel put it back there
                state.put(slot, Spot(places.DISCARDS, state.next_serial()))
        if state.turn in state.away:
            state.may_play = False
        state.looks = tuple(look for look in state.looks if look.viewer not in state.away)
        if state.pile_searched and not any(look.is_search for look in state.looks):
            # No undo may bring back an order that somebody has seen.
            state.pile_searched, state.history = False, ()
            yield from state.shuffle()
            state.tell("The pile is shuffled after the search.")

    def _ending(self, state: CardsState) -> str:
        """Why the game should end now, if it should (C11, C14, C15)."""
        scores, target = values.scores(state), values.target(state, self.settings)
        if target is not None and max(scores.values()) >= target:
            return f"{listed(leaders(scores))} reached the target of {target:,}"
        if state.may_play or turns.take_extra_play(state):
            return ""
        if not state.is_turn_wound_up:
            turns.wind_up(state)
            return "" if state.due else self._ending(state)
        return "The cards have run out" if turns.is_exhausted(state, self.settings) else ""

    def _stand(self, state: CardsState) -> Action:
        self._finish(state)
        yield from ()

    def _time_up(self, state: CardsState, timer: str) -> None:
        if timer.startswith(_TIMER) and timer in self.timers(state):
            state.timer = None
            state.tell("The timer has run out.")
        else:
            super()._time_up(state, timer)

    def _finish(self, state: CardsState) -> None:
        triggers.happen(state, "game_end", None)
        if state.due:
            performing.settle_unasked(state)
        state.declare(leaders(self.scores(state)))  # and _proceed holds the epilogue, if any

    def _moves(self, state: CardsState, player: str, secrets: Secrets) -> Iterable[Move]:
        return legal_moves.moves(state, player, secrets, self.settings)

    def _waiting(self, state: CardsState) -> Waiting:
        return legal_moves.waiting(state)


def _is_new(move: Move) -> bool:
    is_face_down = isinstance(move, m.Play) and move.face_down
    return is_face_down or isinstance(move, m.TurnUp | m.Suggest | m.Dare | m.Catch | m.Add)


def _take_suggestion(state: CardsState, player: str, steps: op.Routine) -> Action:
    plays.take_suggestion(state, player, steps)
    if plays.begins_unasked(state):
        before = state.draft()  # so that a misreading can be undone without the play
        state.update_play(running=True)
        yield from performing.settle(state)
        undoing.remember(state, before)


def _put_off(state: CardsState, asker: str) -> None:
    """An interrupted request becomes the card's next step again, in case the card survives."""
    play = state.open_plays[-1]
    step = state.request.operation if state.request else state.picking and state.picking.ask
    if play.player == asker and step:
        rest = (part.operation for part in state.parts)
        state.update_play(steps_left=(step, *rest, *play.steps_left))
