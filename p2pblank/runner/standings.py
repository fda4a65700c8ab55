"""Who has won how often, across all of a profile's nights."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from p2pblank.runner.saved import Summary


class Standing(Struct, frozen=True):
    name: str
    wins: int
    """A shared win counts for each of its winners."""
    games: int
    nights: int
    points: int
    best: int


def standings(summaries: Iterable[Summary]) -> dict[str, list[Standing]]:
    """By the game's title, with the most wins first. Only finished games count.

    A player is known by their name, whatever its case, as it was spelt in the first of these.
    """
    played = defaultdict[str, defaultdict[str, list[tuple[str, Summary]]]](
        lambda: defaultdict(list)
    )
    for summary in summaries:
        for name in summary.scores if summary.status == "over" else ():
            played[summary.title][name.casefold()].append((name, summary))
    return {
        title: sorted(map(_standing, players.values()), key=_rank)
        for title, players in sorted(played.items())
    }


def _standing(games: list[tuple[str, Summary]]) -> Standing:
    scores = [game.scores[name] for name, game in games]
    return Standing(
        name=games[0][0],
        wins=sum(name in game.winners for name, game in games),
        games=len(games),
        nights=len({game.night for _, game in games}),
        points=sum(scores),
        best=max(scores),
    )


def _rank(standing: Standing) -> tuple[int, int, int]:
    return -standing.wins, standing.games, -standing.points
