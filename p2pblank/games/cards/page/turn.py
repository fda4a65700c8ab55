"""What one seat is asked and offered in a game of Cards, from its legal moves."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards import moves as m
from p2pblank.games.cards import places, suggestions
from p2pblank.games.cards.describing import describe
from p2pblank.games.cards.operations import MoveCards, Operation
from p2pblank.games.cards.page import dares, operations
from p2pblank.games.cards.page.faces import face
from p2pblank.games.cards.page.filling import card_options, completed, player_options
from p2pblank.games.cards.page.reading import read
from p2pblank.games.cards.view import CardsView, LookView, PlayView, RequestView, Seen
from p2pblank.games.contract.flow import Ask, Asking, Call, Deed, Offer, Option
from p2pblank.games.contract.moves import Move, Pass
from p2pblank.games.contract.playing import Scene, ending_calls, pause_call, player_option
from p2pblank.text import counted, listed, one_line, remark, shortened

_MOST_NAMED = 4


class Turn:
    def __init__(self, scene: Scene[CardsView], chosen: Seen | None) -> None:
        self._scene, self._view, self._chosen = scene, scene.own, chosen

    def in_the_open(self) -> Iterator[Call | Offer]:
        """All that needs no sight of one's cards."""
        view = self._view
        if view.request and self._scene.each(m.Consent):
            allow, refuse = m.Consent(True), m.Consent(False)
            answers = (Offer("yes", "Allow it", allow), Offer("no", "No", refuse))
            asker = "Your rule" if view.request.player == view.you else view.request.player
            yield Call(f"{asker} asks to {view.request.wants}.", answers, "warn")
        if self._scene.each(m.Box):
            answers = (Offer("pick", "Choose cards…", self._box), Offer("keep", "None", m.Box()))
            yield Call("Vote any cards out of the deck, into the box?", answers)
        yield from dares.countdown(view)
        if self._scene.each(m.Catch):
            yield Offer("catch", "Catch", partial(dares.catch, view))
        if view.pause:
            yield pause_call(self._scene, view.pause, view.objectors)
        else:
            yield from ending_calls(self._scene, view.votes_to_end, stalled=view.stalled)

    def with_the_hand(self, write: Callable[[], Deed]) -> Iterator[Call | Offer]:
        view = self._view
        if view.looks and not view.pause:
            yield self._looking(view.looks[-1])
        if view.request and view.request.pick and self._scene.each(Pass):
            yield self._pick(view.request)
        elif self._scene.each(m.Write):
            blank = Offer("write", "Write it", write)
            yield Call("It is blank: yours to write.", (blank, Offer("done", "Leave it", m.Done())))
        elif view.play and self._scene.each(m.Done):
            yield self._carry_out(view.play)
        elif self._scene.each(Pass):
            yield from self._take_turn()
        if self._chosen and not self._scene.each(m.Play):
            yield from self._out_of_turn(self._chosen)
        if view.own_face_down:
            yield Offer("turn_up", "Turn up…", self._turn_up)

    def at_any_time(self) -> Iterator[Offer]:
        if found := list(operations.entries(self._view, self._scene.moves)):
            yield Offer("operations", "Operations", partial(operations.from_menu, found))
        for entry in found:
            if name := operations.SHORTCUTS.get(entry.name):
                yield Offer(name, entry.label, entry.begin, listed=False)

    def undo(self) -> Iterator[Offer]:
        for undo in self._scene.each(m.Undo):
            yield Offer("undo", "Undo", undo, detail=self._view.undo or "")

    def _looking(self, look: LookView) -> Call:
        view, titles = self._view, [shortened(card.label, 24) for card in look.cards]
        if len(titles) > _MOST_NAMED:
            titles[_MOST_NAMED - 1 :] = [f"{len(titles) - _MOST_NAMED + 1} more"]
        offers = [Offer("stop_looking", "Finished", m.CloseLook())]
        if look.cards and MoveCards() in self._scene.moves:
            take = partial(completed, view, MoveCards(look.place, places.hand(view.you or "")))
            offers.insert(0, Offer("take", "Take…", take))
        if look.cards:
            offers.insert(0, Offer("look_closer", "Read", partial(read, view, look.place)))
        words = f"In {places.in_words(look.place)} you see {listed(titles or ['nothing more'])}."
        return Call(words, tuple(offers))

    def _take_turn(self) -> Iterator[Call | Offer]:
        if card := self._chosen:
            play = Offer("play", "Play", m.Play(card.slot))
            play_on = Offer("play_on", "Play on…", partial(self._play_on, card), about=card.slot)
            if suggestions.invites_giving(card):
                yield Call("You can probably give this one away.", (play_on, play), "")
            else:
                yield from (play, play_on)
        elif self._view.hand:
            yield Call("Choose a card.", tone="")
        if self._view.hand:
            yield Offer("discard", "Discard", self._discard)
        yield Offer("pass", "Pass", Pass())
        if card and (face_down := m.Play(card.slot, face_down=True)) in self._scene.moves:
            yield Offer("face_down", "Face down", face_down)

    def _out_of_turn(self, card: Seen) -> Iterator[Call | Offer]:
        for interrupt in self._scene.each(m.Interrupt):
            offer = Offer("interrupt", "Play out of turn", replace(interrupt, card=card.slot))
            is_invited = suggestions.invites_interrupting(card)
            yield Call("You can probably play this one now.", (offer,), "") if is_invited else offer

    def _play_on(self, card: Seen) -> Asking[Move]:
        plays = [play for play in self._scene.each(m.Play) if play.card == card.slot and play.on]
        options = [player_option(self._view.players, play.on or "", play) for play in plays]
        play: Move = yield Ask("Play it on whom?", options)
        return play

    def _turn_up(self) -> Asking[Move]:
        return m.TurnUp((yield Ask("Turn up which?", card_options(self._view.own_face_down))))

    def _discard(self) -> Asking[Move]:
        hand = self._view.hand
        ticked = frozenset(at for at, card in enumerate(hand) if card == self._chosen)
        return m.Discard((yield Ask("Discard which?", card_options(hand), ticked=ticked)))

    def _carry_out(self, play: PlayView) -> Call:
        view, runs = self._view, self._scene.each(m.Run)
        offers = [Offer("done", "Done", m.Done())]
        offers += [offer for offer in self.at_any_time() if offer.listed]
        words = "Do what the card says, then say Done."
        if play.card.routine:
            words = "That is all it remembers. Anything else?"
        if m.Done(remember=True) in self._scene.moves and play.learns:
            offers.append(Offer("remember", "Done, and remember it", m.Done(remember=True)))
            words = "The card can learn this for next time."
        elif m.Done(remember=True) in self._scene.moves and not play.steps:
            offers.append(Offer("remember", "Only a joke: never ask", m.Done(remember=True)))
        if not runs:
            offers[:0] = dares.timer(view, self._scene.moves)
        if view.dare and (answers := self._scene.each(m.Dare)):
            offers[:0] = dares.verdict(view, view.dare, answers)
            words = dares.in_words(view.dare)
        elif runs:
            step = partial(operations.remembered, view, runs)
            offers.insert(0, Offer("step", "Do it", step, about=(play.number, play.steps)))
            steps = "; ".join((*play.steps[:2], "…") if len(play.steps) > 2 else play.steps)
            words = f"Perhaps: {steps}?" if play.suggested else f"It remembers: {steps}"
        return Call(words, tuple(offers))

    def _pick(self, request: RequestView) -> Call:
        about = f" ({one_line(request.prompt)})" if request.prompt else ""
        what, secretly = request.wants, " in secret" if request.secret else ""
        picking = partial(self._picking, request, f"Pick {what}{about}")
        offers = (Offer("pick", "Pick…", picking, about=request), Offer("pass", "Pass", Pass()))
        return Call(f"{request.player} asks you to pick {what}{secretly}{about}.", offers, "warn")

    def _picking(self, request: RequestView, question: str) -> Asking[Move]:
        view = self._view
        if request.pick == "card":
            table = card_options(view.cards_at(places.table(view.you or "")))
            table = [option._replace(label=f"{option.label}, on the table") for option in table]
            return m.Pick(card=(yield Ask(question, card_options(view.hand) + table)))
        if request.pick == "player":
            return m.Pick(player=(yield Ask(question, player_options(view))))
        usual = [Option(word, word) for word in ("rock", "paper", "scissors", "yes", "no")]
        return m.Pick(text=(yield Ask(question, usual, _word)))

    def _box(self) -> Asking[Move]:
        cards: Sequence[Option] = [
            Option(card.label, card.id, shows=face(card)) for card in self._view.ballot
        ]
        return m.Box((yield Ask("Which would you put in the box?", cards, ticked=frozenset())))


def under_way(move: Move | None, hand: Sequence[Seen]) -> str:
    """The top line while a move is on its way to the table. Empty where there is little to say."""
    titles = {card.slot: card.label for card in hand}
    match move.step if isinstance(move, m.Run) else move:
        case m.Play(slot) | m.Interrupt(int(slot)) if slot in titles:
            return f"Playing “{shortened(titles[slot], 40)}”…"
        case m.Discard(cards):
            return f"Discarding {counted(len(cards), 'card')}…"
        case Pass():
            return "Passing…"
        case m.Undo():
            return "Taking it back…"
        case step if isinstance(step, Operation):
            return f"About to {describe(step)}…"
    return ""


def _word(words: str) -> str:
    if not (word := remark(words)):
        raise Problem("Type a word.")
    return word
