"""From Start to all hands dealt, 200 cards and 6 devices: python -m scripts.bench.deal

Start is pressed once after 15 s in the lobby, and once after 1 s, before anything was prepared.
The reference replays, with nothing around them and in one process for each core, exactly the curve
multiplications of 4 shuffles and 20 checks. With --peers it also times two libraries that deal with
no proofs, which it installs in a temporary folder.
"""

import argparse
import multiprocessing
import os
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from unittest.mock import patch

from nacl import bindings as sodium

from p2pblank.key import group, shuffle
from p2pblank.key.group import Cipher
from scripts.bench import peers
from scripts.bench.laptops import cpu_used, deal, lobby
from scripts.bench.measuring import clock, report, timed

CARDS, DEVICES, SHUFFLERS = 200, 6, 4
_MULTIPLICATIONS = ("crypto_scalarmult_ed25519_noclamp", "crypto_scalarmult_ed25519_base_noclamp")

Calls = list[tuple[str, tuple[bytes, ...]]]


def multiplications_in(work: Callable[[], object]) -> Calls:
    with ExitStack() as stack:
        spies = {
            name: stack.enter_context(patch.object(sodium, name, wraps=getattr(sodium, name)))
            for name in _MULTIPLICATIONS
        }
        work()
    return [(name, call.args) for name, spy in spies.items() for call in spy.call_args_list]


def replay(calls: Calls) -> float:
    """Returns the CPU time that it took."""
    began = time.process_time()
    for name, arguments in calls:
        getattr(sodium, name)(*arguments)
    return time.process_time() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--lobby", type=float, default=15, help="seconds before the later Start")
    parser.add_argument("--peers", action="store_true")
    options = parser.parse_args()
    key, cores = group.base_times(12345), os.cpu_count() or 1
    pile = [Cipher(group.base_times(n + 1), group.base_times(n + 2)) for n in range(CARDS)]
    proof = shuffle.shuffle(b"", key, pile, b"seed")

    def mix() -> object:
        return shuffle.shuffle(b"", key, pile, b"seed")

    def check() -> object:
        return shuffle.is_proven(b"", key, pile, proof)

    mixing, checking = multiplications_in(mix), multiplications_in(check)
    everything = SHUFFLERS * ([checking] * (DEVICES - 1) + [mixing])
    times: defaultdict[str, list[float]] = defaultdict(list)
    with multiprocessing.get_context("spawn").Pool(cores) as pool:
        pool.map(replay, [mixing] * cores, chunksize=1)  # so that all have started
        for _ in range(options.rounds):
            began = clock()
            times["bare, CPU"].append(sum(pool.map(replay, everything, chunksize=1)))
            shared = clock() - began
            times["bare"].append(max(shared, SHUFFLERS * timed(lambda: replay(mixing))))
            # A pass is checked while the next is made, so only the last check adds to the wait.
            times["chain"].append(SHUFFLERS * timed(mix) + timed(check))
            for what, seconds in (("late", options.lobby), ("soon", 1)):
                with lobby(DEVICES, CARDS, seconds) as laptops:
                    times[what].append(deal(laptops))
                    times[f"{what}, CPU"].append(cpu_used(laptops))
    median = {what: statistics.median(each) for what, each in times.items()}
    for kind in ("", ", CPU"):
        bare = median[f"bare{kind}"]
        report(
            f"Start after {options.lobby:g} s in the lobby{kind}", median[f"late{kind}"], bare, 0.3
        )
        report(f"Start at once{kind}", median[f"soon{kind}"], bare, 1.5)
    print(f"Longest chain of a whole deal, with {cores} cores each: {median['chain']:.2f} s")
    if options.peers:
        for name, seconds in peers.deal_times(CARDS, DEVICES):
            print(f"{name}: {seconds}")


if __name__ == "__main__":
    main()
