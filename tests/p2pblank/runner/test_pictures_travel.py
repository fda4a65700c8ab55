"""Whole games with pictures, between runners on loopback."""

from contextlib import closing

from msgspec.structs import replace

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.contract.image import Image, Stroke
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.library.kept_question import Kept
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner.news import Host
from p2pblank.table import Snapshot
from tests.p2pblank.runner.test_runner import room, sit
from tests.support.decks import deck_of
from tests.support.pictures import photo_cards
from tests.support.seats import until

__all__ = ["room", "sit"]


def library_of(room, name):
    return closing(Library(Profile(room.home(name))))


def test_a_guest_takes_home_the_photos_of_the_deck_and_of_a_played_surprise(room, sit):
    scribble = tuple(Stroke(0, 3, (300 + n, 400) * 1000) for n in range(40))
    with library_of(room, "Ana") as library:
        *cards, private = photo_cards(library.photos, 17)
        library.save("Paper", deck_of(*cards[:6]).changes())
        library.surprises.save(replace(cards[6], image=replace(cards[6].image, strokes=scribble)))
        for surprise in cards[7:]:
            library.surprises.save(surprise)
    way = Host(CardsSettings(target=1000, blanks=0), seats_wanted=2)
    ana = sit("Ana", way, decks=("Paper",), auto=True, ready=True)
    ben = sit("Ben", ana.door, auto=True, ready=True)
    ben.latest(Snapshot, lambda snapshot: snapshot.result)
    ben.leave()
    ana.leave()
    with library_of(room, "Ana") as library:
        unplayed = {hash for card in library.surprises.all() for hash in card.image.hashes}
    with library_of(room, "Ben") as library:
        hashes = library.deck("Paper").photo_hashes()
        assert hashes == {hash for card in cards for hash in card.image.hashes} - unplayed
        assert len(hashes) > 2 * 6 and all(map(library.photos.has, hashes))
        assert not any(map(library.photos.has, unplayed))
        assert library.photos.get(private.image.photo) is None


def test_a_question_s_picture_is_shown_when_it_is_asked(room, sit):
    with library_of(room, "Ana") as library:
        images = [card.image for card in photo_cards(library.photos, 12)]
        for number, image in enumerate(images):
            question = Question(question=f"Whose is door {number}?", answer="Mine", image=image)
            library.questions.save(Kept(question=question))
    way = Host(QuestionsSettings(board="short"), seats_wanted=2)
    ana = sit("Ana", way, auto=True, ready=True)
    ben = sit("Ben", ana.door, auto=True, ready=True)

    def asked():
        views = (news.public for news in ben.news if isinstance(news, Snapshot) and news.public)
        return next((v.asking for v in views if v.asking and v.asking.author == "Ana"), None)

    asking = until(asked, str)
    assert isinstance(asking.image, Image)
    assert asking.text == f"Whose is door {images.index(asking.image)}?"
    with library_of(room, "Ben") as library:
        until(lambda: library.photos.get(asking.image.photo), str)
        assert not any(library.photos.has(image.photo) for image in images)
