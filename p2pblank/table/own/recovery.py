"""A device that joins with an empty disk may have lost it, and with it all that it had signed.

It follows the recovery protocol of "Viewstamped Replication Revisited", section 4.3: the device
signs nothing for a game until it has heard out enough orderers to overlap every majority.
"""

from collections.abc import Collection

from p2pblank.key.threshold import majority
from p2pblank.table.transcript import StartedGame, Transcript
from sync.identity import DeviceId
from sync.replica import ChangeStore

_DOCUMENT, _BEGUN, _ENDED = "recovery", b"begun", b"ended"
"""It is noted on the disk, or a restart halfway would pass for a device that lost nothing."""


class Recovery:
    def __init__(self, me: DeviceId, store: ChangeStore, *, begins: bool) -> None:
        self._me, self._store = me, store
        if begins:
            store.append(_DOCUMENT, [_BEGUN])
        self.is_under_way = store.changes(_DOCUMENT)[-1:] == [_BEGUN]
        self.needed = 1
        """How many more it must hear out."""
        self.unheard: list[DeviceId] = []
        self._is_wary = self.is_under_way

    @property
    def must_wait(self) -> bool:
        return self.is_under_way and self.needed > 0

    def review(self, transcript: Transcript, heard: Collection[DeviceId]) -> None:
        if not self._is_wary or not heard:
            return
        needed, others = self._whom_to_hear(transcript)
        self.unheard = [device for device in others if device not in heard]
        self.needed = max(0, needed - (len(others) - len(self.unheard)))
        is_new = self._me not in transcript.lobby.members and not others
        # One that is still listed in a lobby may yet learn of a game from a peer that knows more.
        if self.is_under_way and not self.needed and (is_new or transcript.game):
            self._store.append(_DOCUMENT, [_ENDED])
            self.is_under_way = False
        self._is_wary &= self.is_under_way or bool(self.unheard)

    def may_prepare(self, transcript: Transcript, heard: Collection[DeviceId]) -> bool:
        """Its part of a prepared key may be with any one laptop, and a second would differ."""
        return not self.is_under_way or {*transcript.lobby.roles.orderers} <= {self._me, *heard}

    def holds_back(self, game: StartedGame, reach: Collection[DeviceId]) -> bool:
        """Whether to leave the ordering to the others, who are enough without it.

        One that is still unheard may have the only copy of something that this device signed.
        """
        if self._is_wary and not self.is_under_way:
            self._is_wary = game.order.has_majority_in(set(reach) - {self._me})
        return self._is_wary

    def _whom_to_hear(self, transcript: Transcript) -> tuple[int, list[DeviceId]]:
        me, game = self._me, transcript.game
        if game is None:
            # Its part of the key may be with any one of them, and a second would differ.
            latest = transcript.latest_proposal
            others = (
                [d for d in latest.orderers if d != me] if latest and me in latest.dealers else []
            )
            return len(others), others
        orderers, state = game.proposal.orderers, game.referee.state
        if me not in orderers or (state and state.over):
            return 0, []
        if others := [device for device in orderers if device != me]:
            return len(orderers) - majority(len(orderers)) + 1, others
        # A lone laptop's steps are final at once, so any one phone may alone have the last.
        others = [d for d in game.proposal.holders if d != me and d not in game.leavers]
        return len(others), others
