import pytest

from scripts.fuzz.mutations import mutated
from scripts.fuzz.runner import Target, fuzz
from scripts.fuzz.targets import TARGETS
from tests.support import faulty_parsers

MAKE_A_PROFILE = ("backup", "backup-part", "browser-acts")


@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_is_a_problem_and_never_a_crash(name):
    inputs = 40 if name in MAKE_A_PROFILE else 200
    report = fuzz(TARGETS[name], seed=0, inputs=inputs, patience=60)
    assert report.faults == {}
    assert report.accepted < report.tried == inputs
    assert report.accepted or name in MAKE_A_PROFILE  # too few inputs to count on one


@pytest.mark.parametrize(
    ("parse", "fault", "patience"),
    [
        (faulty_parsers.crashes, "UnicodeDecodeError at tests", 60),
        (faulty_parsers.dies, "The process died", 60),
        (faulty_parsers.hangs, "No answer in time", 0.1),
    ],
)
def test_a_planted_fault_is_caught(parse, fault, patience):
    inputs = 50 if parse is faulty_parsers.crashes else 1
    report = fuzz(Target(lambda: [faulty_parsers.SEED], parse), 0, inputs=inputs, patience=patience)
    assert [found[: len(fault)] for found in report.faults] == [fault]


def test_a_seed_always_gives_the_same_inputs():
    def inputs(seed):
        return [mutated([b"title,points"], seed, number) for number in range(20)]

    assert inputs(1) == inputs(1) != inputs(2)
