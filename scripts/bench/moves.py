"""A move, final on all of 6 devices: python -m scripts.bench.moves

The reference is 6 processes that pass a note, a step and 5 acknowledgements as bare Automerge
changes over TCP, each applied to the document and fsynced by all. It signs and checks nothing.
"""

import argparse
import os
import selectors
import socket
import statistics
import threading
import time
from pathlib import Path

from automerge.core import ROOT, Document, Message, ScalarType, SyncState

from scripts.bench.laptops import LOOPBACK, cpu_used, deal, lobby, processes, timed_move
from scripts.bench.measuring import clock, p95, report
from sync.store import Store

DEVICES, MOVES_IN_A_RUN = 6, 15
PAUSE = 0.08
"""Between moves, so that each starts on an idle table."""
SETTLE = 2.5
"""Between kinds, so that what a table does after a move slows neither the reference nor another."""


class Bare:
    def __init__(self, home: Path, name: str) -> None:
        home.mkdir()
        self._store, self._is_scribe = Store(home / "bare.sqlite3"), name == "P0"
        self._document = Document()
        self._server = socket.create_server((LOOPBACK, 0))
        self._peers: list[socket.socket] = []
        self._lock, self._whole = threading.Lock(), threading.Event()
        self._held = 0

    def port(self) -> int:
        return int(self._server.getsockname()[1])

    def dial(self, ports: list[int]) -> None:
        self._peers = [socket.create_connection((LOOPBACK, port)) for port in ports]

    def listen(self) -> None:
        self._peers += [self._server.accept()[0] for _ in range(DEVICES - 1 - len(self._peers))]
        threading.Thread(target=self._serve, daemon=True).start()

    def expect_move(self) -> None:
        self._held, self._cpu = 0, time.process_time()
        self._whole.clear()

    def cpu(self) -> float:
        return self._cpu

    def move(self, plays: bool) -> float:
        began = clock()
        with self._lock:
            self._write(b"n")
        return began

    def wait(self) -> float:
        self._whole.wait()
        return self._whole_at

    def _serve(self) -> None:
        selector = selectors.DefaultSelector()
        for peer in self._peers:
            peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            selector.register(peer, selectors.EVENT_READ)
        while True:
            for key, _ in selector.select():
                peer: socket.socket = key.fileobj  # type: ignore[assignment]
                if not (head := peer.recv(3, socket.MSG_WAITALL)):
                    return
                change = peer.recv(int.from_bytes(head[1:]), socket.MSG_WAITALL)
                with self._lock:
                    self._document.receive_sync_message(SyncState(), as_message(change))
                    self._keep(head[:1], change)

    def _write(self, kind: bytes) -> None:
        with self._document.transaction() as transaction:
            transaction.put(ROOT, os.urandom(32).hex(), ScalarType.Bytes, os.urandom(200))
        change = self._document.get_last_local_change().raw_bytes  # type: ignore[union-attr]
        self._keep(kind, change, send=True)

    def _keep(self, kind: bytes, change: bytes, *, send: bool = False) -> None:
        self._store.append("bare", [change])
        for peer in self._peers if send else ():
            peer.sendall(kind + len(change).to_bytes(2) + change)
        self._held += 1
        if self._held == 1 + DEVICES:
            self._whole_at, self._cpu = clock(), time.process_time() - self._cpu
            self._whole.set()
        if kind == (b"n" if self._is_scribe else b"s"):
            self._write(b"s" if self._is_scribe else b"a")


def as_message(change: bytes) -> Message:
    """The binding takes a change only inside a sync message: here, one with nothing else."""
    return Message.decode(
        b"\x42\0\0\0\1" + bytes([len(change) & 127 | 128, len(change) >> 7]) + change
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help=f"of {MOVES_IN_A_RUN} moves each")
    runs = parser.parse_args().runs
    times: dict[str, list[float]] = {"bare": [], "plain": [], "play": []}
    cpu: dict[str, list[float]] = {kind: [] for kind in times}
    with lobby(DEVICES, 200) as laptops, processes(Bare, DEVICES) as bare:
        ports = [each("port") for each in bare.values()]
        for at, each in enumerate(bare.values()):
            each("dial", ports[:at])
        for each in bare.values():
            each("listen")
        deal(laptops)
        for _ in range(runs):
            for kind, table in (("bare", bare), ("plain", laptops), ("play", laptops)):
                time.sleep(SETTLE)
                for _ in range(MOVES_IN_A_RUN):
                    mover = laptops["P0"]("whose_turn")
                    time.sleep(PAUSE)
                    times[kind].append(timed_move(table, mover, plays=kind == "play"))
                    cpu[kind].append(cpu_used(table))
    for kind, what in (("plain", "A plain move"), ("play", "Playing a hidden card")):
        for name, figure in (("median", statistics.median), ("p95", p95)):
            report(f"{what}, {name}", figure(times[kind]), figure(times["bare"]), 1.5)
        ours, reference = statistics.median(cpu[kind]), statistics.median(cpu["bare"])
        report(f"{what}, median CPU", ours, reference, 1.5)


if __name__ == "__main__":
    main()
