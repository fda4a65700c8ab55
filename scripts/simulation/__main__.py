"""Plays seeded games under faults: python -m scripts.simulation --games 1000"""

import argparse
import functools
import sys
import traceback
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from p2pblank.key import proofs, shuffle
from p2pblank.table.log import entries
from scripts.simulation.dwindling import DwindlingNight
from scripts.simulation.night import BadNight, Report
from sync import replica


def share_verdicts() -> None:
    """Each simulated laptop would check the same bytes with the same pure function."""
    remember = functools.lru_cache(maxsize=4096)
    for module, name in ((entries, "is_signed"), (replica, "change_for"), (replica, "values_in")):
        setattr(module, name, remember(getattr(module, name)))
    for module in (proofs, shuffle):
        check = remember(module.is_proven)
        module.is_proven = lambda *parts, check=check: check(
            *(tuple(part) if isinstance(part, list) else part for part in parts)
        )


def play(seed: int, with_phones: bool, dwindles: bool) -> Report | str:
    try:
        return (DwindlingNight if dwindles else BadNight)(seed, with_phones=with_phones).play()
    except Exception:
        return f"Seed {seed} failed:\n{traceback.format_exc(limit=-4)}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--processes", type=int)
    parser.add_argument("--phones", action="store_true", help="with phones that sleep")
    parser.add_argument("--dwindle", action="store_true", help="devices go home, down to one")
    options = parser.parse_args()
    reports, failures = [], 0
    with ProcessPoolExecutor(options.processes, initializer=share_verdicts) as pool:
        for outcome in pool.map(
            functools.partial(play, with_phones=options.phones, dwindles=options.dwindle),
            range(options.first_seed, options.first_seed + options.games),
        ):
            if isinstance(outcome, str):
                failures += 1
                print(outcome, flush=True)
            else:
                reports.append(outcome)
    kills = sum((report.kills for report in reports), Counter[str]())
    kinds = Counter(kill.split()[0] for kill in kills.elements())
    print(f"{len(reports)} games ended in agreement, and {failures} failed")
    print("games:", dict(Counter(report.game for report in reports)))
    print("laptops:", dict(sorted(Counter(report.laptops for report in reports).items())))
    print("phones:", dict(sorted(Counter(report.phones for report in reports).items())))
    early = Counter(report.early_passes for report in reports if report.game == "cards")
    print("passes made in the lobby:", dict(sorted(early.items())))
    print("final steps:", sum(report.steps for report in reports))
    print("faults:", dict(sum((report.faults for report in reports), Counter[str]())))
    print(f"kills: {kills.total()}, at {len(kills)} kinds of moment, while writing {dict(kinds)}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
