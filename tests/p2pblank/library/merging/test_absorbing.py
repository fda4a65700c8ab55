import re
from contextlib import closing
from pathlib import Path

import p2pblank.library
from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library.merging.absorbing import absorb
from sync.store import Store
from tests.support.decks import CAT, DOG, OWL, deck_of
from tests.support.pictures import bitmap

LEFT_BEHIND = {"visited table", "question import", "selection"}
SHELF = re.compile(r'(?:Shelf|Marks|OnPaper)\([\w.]+, f?"(?:\{prefix\})?([a-z ]+)"')


def test_every_shelf_is_carried_over(library, other_library, profile):
    theirs = other_library
    theirs.take_home("Night", deck_of(Card(title="Scanned", image=theirs.photos.add(bitmap()))))
    theirs.delete(theirs.create("Gone"))
    theirs.told_apart.add(["a pair"])
    theirs.on_paper.note([CAT])
    theirs.plays.note("a game", ["a card"])
    theirs.surprises.save(DOG)
    theirs.surprises.keep_draft("Ben", OWL)
    theirs.questions.take_in([Question(question="Who hoots?", answer="Owl")])

    assert absorb(library, theirs) == {"decks": 1, "questions": 1, "surprises": 1}
    assert absorb(library, theirs) == {"decks": 0, "questions": 0, "surprises": 0}
    sources = Path(p2pblank.library.__file__).parent.glob("*.py")
    shelves = {name for path in sources for name in SHELF.findall(path.read_text("utf-8"))}
    with closing(Store(profile.library_path)) as store:
        assert {key.partition("/")[0] for key in store.items("")} == shelves - LEFT_BEHIND
    assert library.surprises.draft("Ben") == OWL
