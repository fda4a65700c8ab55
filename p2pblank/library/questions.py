"""A player's own questions. They are private: no deck, merge or sync ever holds one."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.contract.game import Selection
from p2pblank.games.questions.question import Question
from p2pblank.library.deck.likeness import folded
from p2pblank.library.kept_question import (
    Kept,
    Listing,
    Picked,
    QuestionSet,
    checked_set_name,
    in_sets,
    once_each,
    wording_of,
)
from p2pblank.library.shelf import Shelf
from p2pblank.text import checked, listed, one_line
from sync.store import Store

_ALL = Selection()


class _Entry(Struct, frozen=True):
    kept: Kept
    boxed: bool = False
    was: tuple[str, ...] = ()
    """The wordings that it has had in a file, so that an old file does not bring one back."""
    came_with: str = ""
    """The id of the import that brought it, until it is edited or heard."""


class _Import(Struct, frozen=True):
    id: str
    what: str
    owner: str


class Questions:
    def __init__(self, store: Store, prefix: str = "") -> None:
        self._store = store
        self._shelf = Shelf(store, f"{prefix}question", _Entry)
        self._imports = Shelf(store, f"{prefix}question import", _Import)

    def all(self, owner: str = "") -> list[Kept]:
        """In the order of writing, drafts included."""
        return [entry.kept for entry in self._entries(owner) if not entry.boxed]

    def boxed(self, owner: str = "") -> list[Kept]:
        return [entry.kept for entry in self._entries(owner) if entry.boxed]

    def listing(
        self, owner: str = "", sets: Collection[str] = (), *, in_box: bool = False
    ) -> Listing:
        """No `sets` means all questions."""
        found = in_sets(self.boxed(owner) if in_box else self.all(owner), sets)
        firsts = {kept.id for kept in once_each(found)}
        return Listing(found, {kept.id for kept in found if kept.is_finished} - firsts)

    def guests(self) -> list[str]:
        """Those who have written questions while they shared this laptop."""
        return sorted({entry.kept.owner for entry in self._shelf.all()} - {""}, key=folded)

    def save(self, kept: Kept) -> Kept:
        """Gives it an id and a date if it has none. Who has heard it is never forgotten."""
        with self._store.transaction():
            old = self._shelf.get(kept.id) or _Entry(kept)
            kept = replace(
                checked(kept, "The question"),
                id=kept.id or secrets.token_hex(10),
                made=kept.made or old.kept.made or date.today().isoformat(),
                heard_by=_with_names(old.kept.heard_by, kept.heard_by),
            )
            came_with = old.came_with if kept == old.kept else ""
            self._shelf.put(kept.id, replace(old, kept=kept, came_with=came_with))
        return kept

    def new_among(self, questions: Iterable[Question], owner: str = "") -> list[Question]:
        """One that was since edited or removed is not new."""
        known = {w for e in self._entries(owner) for w in (wording_of(e.kept.question), *e.was)}
        new: dict[str, Question] = {}
        for question in questions:
            if (wording := wording_of(question)) not in known:
                new.setdefault(wording, question)
        return list(new.values())

    def unfiled_among(self, questions: Iterable[Question], owner: str = "") -> int:
        """How many that are here already would get a set or notes from these."""
        return len(self._unfiled(questions, owner))

    def take_in(
        self, questions: Iterable[Question], what: str = "an import", owner: str = ""
    ) -> list[Question]:
        """Adds those that are new, and returns them. `what` names it for undo."""
        questions, this = list(questions), _Import(secrets.token_hex(8), what, owner)
        with self._store.transaction():
            self._note_in_a_file(questions, owner)
            for entry, fields in self._unfiled(questions, owner):
                self._change(entry, **fields)
            new = self.new_among(questions, owner)
            for question in new:
                kept = self.save(Kept(question=question, owner=owner))
                self._shelf.put(
                    kept.id, _Entry(kept, was=(wording_of(question),), came_with=this.id)
                )
            if new:
                self._imports.put(this.id, this)
        return new

    def for_export(self, owner: str = "", sets: Collection[str] = ()) -> list[Question]:
        with self._store.transaction():
            questions = [kept.question for kept in once_each(in_sets(self.all(owner), sets))]
            self._note_in_a_file(questions, owner)
        return questions

    def undoable(self, owner: str = "") -> str:
        """What `undo` would take back, or nothing."""
        last = self._last_import(owner)
        return last.what if last else ""

    def undo(self, owner: str = "") -> str:
        """Takes back the latest import, but for what was since edited or heard, and says which."""
        with self._store.transaction():
            last = self._last_import(owner)
            if last is None:
                raise Problem("There is no import of questions to undo.")
            for entry in self._entries(owner):
                if entry.came_with == last.id:
                    self._shelf.delete(entry.kept.id)
            self._imports.delete(last.id)
        return last.what

    def remove(self, id: str) -> None:
        self._set_boxed(id, True)

    def restore(self, id: str) -> None:
        self._set_boxed(id, False)

    def mark_heard(self, question: Question, names: Iterable[str]) -> None:
        names, asked = tuple(names), folded(question.question)
        with self._store.transaction():
            for entry in self._shelf.all():
                if folded(entry.kept.question.question) == asked:
                    self.save(replace(entry.kept, heard_by=names))

    def for_table(
        self, names: Iterable[str], owner: str = "", selection: Selection = _ALL
    ) -> Picked:
        """What to bring for the people with these names (Q26)."""
        present, hearers = set(map(folded, names)), defaultdict[str, set[str]](set)
        own = self.all(owner)
        for kept in own:
            hearers[kept.wording] |= present.intersection(map(folded, kept.heard_by))
        chosen = in_sets(own, selection.sets)
        if selection.sets:
            newer = {entry.kept.id for entry in self._shelf.all(selection.made_ns)}
            chosen += [kept for kept in own if kept.id in newer and not kept.question.set]
        ready = sorted(once_each(chosen), key=lambda kept: len(hearers[kept.wording]))
        return Picked(
            fresh=[kept.question for kept in ready if not hearers[kept.wording]],
            heard=[kept.question for kept in ready if hearers[kept.wording]],
        )

    def sets(self, owner: str = "") -> list[QuestionSet]:
        """In the order in which they were begun. Questions with no set are in none of them."""
        members = defaultdict[str, list[Kept]](list)
        for kept in self.all(owner):
            if kept.question.set:
                members[folded(kept.question.set)].append(kept)
        return [
            QuestionSet(some[0].question.set, len(ready), sum(not kept.heard_by for kept in ready))
            for some in members.values()
            for ready in [once_each(some)]
        ]

    def set_named(self, name: str, owner: str = "") -> str:
        """Its own spelling, or a Problem that names the sets that there are."""
        names = [one.name for one in self.sets(owner)]
        if found := [known for known in names if folded(known) == folded(name)]:
            return found[0]
        shown = listed(f'"{one_line(known)}"' for known in names[:10])
        raise Problem(
            f'There is no set called "{one_line(name)}".',
            f"The sets include {shown}." if names else "No question has a set yet.",
        )

    def rename_set(self, name: str, new_name: str, owner: str = "") -> None:
        """Into a name that is taken, it joins that set. Into no name, its questions stay."""
        with self._store.transaction():
            name, new_name = folded(self.set_named(name, owner)), checked_set_name(new_name)
            for entry in self._entries(owner):
                if folded(entry.kept.question.set) == name:
                    self._change(entry, set=new_name)

    def absorb(self, other: "Questions") -> int:
        """Returns how many were new. Of one that was edited on either side, both wordings stay."""
        own = {(e.kept.owner, e.kept.wording): e for e in self._shelf.all()}
        new = 0
        for entry in other._shelf.all():
            kept, question = entry.kept, entry.kept.question
            if known := own.get((kept.owner, kept.wording)):
                mine = known.kept.question
                gaps = {
                    f: getattr(question, f) for f in mine.__struct_fields__ if not getattr(mine, f)
                }
                self.save(
                    replace(known.kept, question=replace(mine, **gaps), heard_by=kept.heard_by)
                )
            else:
                kept = replace(kept, id=secrets.token_hex(10)) if self._shelf.get(kept.id) else kept
                self._shelf.put(kept.id, replace(entry, kept=kept, came_with=""))
                new += 1
        return new

    def _change(self, entry: _Entry, **fields: str) -> None:
        """Filing a question is no edit of it, so undoing its import still takes it back."""
        kept = replace(entry.kept, question=replace(entry.kept.question, **fields))
        self._shelf.put(kept.id, replace(entry, kept=kept))

    def _unfiled(
        self, questions: Iterable[Question], owner: str
    ) -> list[tuple[_Entry, dict[str, str]]]:
        in_file = {wording_of(question): question for question in reversed(list(questions))}
        found = []
        for entry in self._entries(owner):
            own = entry.kept.question
            other = in_file.get(entry.kept.wording, own)
            filled = {"set": own.set or other.set, "notes": own.notes or other.notes}
            if filled != {"set": own.set, "notes": own.notes} and not entry.boxed:
                found.append((entry, filled))
        return found

    def _entries(self, owner: str) -> list[_Entry]:
        return [entry for entry in self._shelf.all() if entry.kept.owner == owner]

    def _set_boxed(self, id: str, boxed: bool) -> None:
        with self._store.transaction():
            if entry := self._shelf.get(id):
                self._shelf.put(id, replace(entry, boxed=boxed))

    def _last_import(self, owner: str) -> _Import | None:
        return next((one for one in reversed(self._imports.all()) if one.owner == owner), None)

    def _note_in_a_file(self, questions: Iterable[Question], owner: str) -> None:
        wordings = set(map(wording_of, questions))
        for entry in self._entries(owner):
            wording = wording_of(entry.kept.question)
            if wording in wordings and wording not in entry.was:
                self._shelf.put(entry.kept.id, replace(entry, was=(*entry.was, wording)))


def _with_names(known: tuple[str, ...], more: tuple[str, ...]) -> tuple[str, ...]:
    return tuple({folded(name): name for name in known + more}.values())
