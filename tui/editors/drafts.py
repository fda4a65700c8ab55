"""One person's questions while they are being written, saved off the interface's thread."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.questions.question import Question
from p2pblank.library.questions import Kept, Questions

EMPTY = Question(question="", answer="")


class Drafts:
    def __init__(self, questions: Questions, owner: str) -> None:
        self.all: dict[str, Kept] = {}
        self._questions = questions
        self._owner = owner
        self._disk = ThreadPoolExecutor(1)  # a single thread, so that saves land in order
        self._unsaved: dict[str, Kept] = {}  # touched by that thread alone

    def fresh(self) -> Kept:
        return Kept(id=secrets.token_hex(10), question=EMPTY, owner=self._owner)

    def written(self) -> list[Kept]:
        return [kept for kept in self.all.values() if kept.question != EMPTY]

    async def load(self) -> None:
        stored = await asyncio.wrap_future(self._disk.submit(self._questions.all, self._owner))
        self.all = {kept.id: kept for kept in stored} | self.all

    def save(self, kept: Kept, question: Question) -> Kept:
        """Returns the draft to go on with. One that was rubbed out goes to the box."""
        kept = self.all[kept.id] = replace(kept, question=question)
        self._disk.submit(self._write, kept)
        return self.fresh() if question == EMPTY else kept

    async def saved(self) -> Problem | None:
        """Waits for all saves so far. Tries failed ones again, and gives the cause if they fail."""
        return await asyncio.wrap_future(self._disk.submit(self._write))

    async def close(self) -> None:
        await asyncio.to_thread(self._disk.shutdown)

    def _write(self, *changed: Kept) -> Problem | None:
        self._unsaved.update((kept.id, kept) for kept in changed)
        try:
            for kept in list(self._unsaved.values()):
                if kept.question == EMPTY:
                    self._questions.remove(kept.id)
                else:
                    self._questions.save(kept)
                del self._unsaved[kept.id]
        except Problem as problem:
            return problem
        return None
