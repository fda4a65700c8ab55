"""The app's actions by their ids: which work now, and which can move to the player's keys."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from textual.binding import ActiveBinding, Binding
from textual.dom import DOMNode
from textual.screen import Screen

from p2pblank.errors import Problem

_FAULTS_TOLD = 3
FIRST_ACTIONS = Path(__file__).with_name("first_actions.txt")
"""The ids in the first release. Any other action may have a key that a player had taken before."""
_SPARE_KEYS = [f"f{number}" for number in range(2, 13)]


def working(screen: Screen[Any]) -> list[ActiveBinding]:
    """The actions of our own that work now, each once."""
    named: dict[str, ActiveBinding] = {}
    for active in screen.active_bindings.values():
        if active.enabled and active.binding.id and active.binding.description:
            named.setdefault(active.binding.id, active)
    return list(named.values())


def bindings_by_screen(app: type[DOMNode]) -> list[list[Binding]]:
    """Those that are in force together: each imported screen's or widget's, with the app's."""
    return [[*_bindings_of(app), *_bindings_of(kind)] for kind in _descendants(DOMNode)]


def fitted(
    keymap: Mapping[str, str], screens: Sequence[Sequence[Binding]]
) -> tuple[dict[str, str], Problem | None]:
    """The keymap without the lines that cannot work, and what was wrong with those."""
    ids = {binding.id or "" for bindings in screens for binding in bindings}
    faults = {id: _unknown(id, ids) for id in keymap if id not in ids}
    fit = {id: keys for id, keys in keymap.items() if id in ids}
    _make_way(fit, screens)
    # An action that goes back to its usual key may find that taken in its turn.
    while clashes := dict(clash for bindings in screens for clash in _clashes(fit, bindings)):
        faults |= clashes
        fit = {id: keys for id, keys in fit.items() if id not in clashes}
    for bindings in screens:
        # Textual unbinds the whole of a key that one action leaves, so the others are put back.
        left = {key for binding in bindings if binding.id in fit for key in _keys(binding, {})}
        fit = {b.id: b.key for b in bindings if b.id and left & _keys(b, {})} | fit
    if not faults:
        return fit, None
    told = "\n".join(list(faults.values())[:_FAULTS_TOLD])
    return fit, Problem(f"Part of keys.toml is left out.\n{told}", "F1 lists the ids.")


def _make_way(keymap: dict[str, str], screens: Sequence[Sequence[Binding]]) -> None:
    """Gives a spare key to each newer action whose own is taken, so that old files still work."""
    first = FIRST_ACTIONS.read_text("ascii").split()
    for bindings in screens:
        for _, other, _ in list(_overlaps(keymap, bindings)):
            if (id := other.id or "") not in first and id not in keymap:
                beside = (each for screen in screens if other in screen for each in screen)
                taken = {key for each in beside for key in _keys(each, keymap) | _keys(each, {})}
                keymap[id] = next((key for key in _SPARE_KEYS if key not in taken), other.key)


def _descendants(kind: type[DOMNode]) -> Iterator[type[DOMNode]]:
    for child in kind.__subclasses__():
        yield child
        yield from _descendants(child)


def _bindings_of(kind: type[DOMNode]) -> list[Binding]:
    declared = (binding for base in kind.__mro__ for binding in vars(base).get("BINDINGS", ()))
    return [binding for binding in declared if isinstance(binding, Binding) and binding.id]


def _keys(binding: Binding, keymap: Mapping[str, str]) -> set[str]:
    mapped = binding.with_key(keymap.get(binding.id or "", binding.key))
    return {each.key for each in Binding.make_bindings([mapped])}


def _unknown(id: str, ids: Iterable[str]) -> str:
    hints = (f" Did you mean {near}?" for near in get_close_matches(id, list(ids), n=1))
    return f'No action has the id "{id[:40]}".{"".join(hints)}'


def _clashes(keymap: Mapping[str, str], bindings: Sequence[Binding]) -> Iterator[tuple[str, str]]:
    for id, other, key in _overlaps(keymap, bindings):
        yield id, f'{id} cannot have "{key}" unless {other.id} moves too.'


def _overlaps(
    keymap: Mapping[str, str], bindings: Sequence[Binding]
) -> Iterator[tuple[str, Binding, str]]:
    """Actions that usually share a key are never on offer together, and may share another."""
    for moved in bindings:
        for other in bindings if moved.id in keymap else ():
            shared = _keys(moved, keymap) & _keys(other, keymap)
            if shared and moved.id and not _keys(moved, {}) & _keys(other, {}):
                yield moved.id, other, min(shared)
