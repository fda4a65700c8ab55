"""Stands in for rapidfuzz, with difflib. Devices need agree on nothing that it works out."""

import os.path
from difflib import SequenceMatcher
from types import SimpleNamespace


def _opcodes(old: str, new: str) -> SimpleNamespace:
    return SimpleNamespace(as_list=SequenceMatcher(None, old, new).get_opcodes)


Indel = SimpleNamespace(opcodes=_opcodes)
Prefix = SimpleNamespace(similarity=lambda *texts: len(os.path.commonprefix(texts)))  # noqa: RUF071
fuzz = SimpleNamespace(ratio=lambda one, other: 100 * SequenceMatcher(None, one, other).ratio())
process = OSA = None  # only bots use these, and they stay on laptops
