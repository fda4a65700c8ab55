"""Sets p2pblank up if need be, and runs every check. Any arguments go to pytest.

--quick leaves out the type checkers and the tests that run whole programs, screens or networks.
"""

import subprocess
import sys
import time

import check_python  # noqa: F401
import environment
from chromium import NOT_FOUND, find_chromium

LINTERS = [["ruff", "check"], ["ruff", "format", "--check"], ["lint-imports"]]
PAGE = ["python", "-m", "scripts.build_page", "check"]
# One worker more than a small machine has cores, since the network tests mostly wait.
PYTEST = ["pytest", "-n", "3", "--dist", "worksteal", "-rfEs"]


def checks(arguments):
    # No unpacking here: old Pythons must parse this file, to be told that they are too old.
    pytest = PYTEST + [argument for argument in arguments if argument != "--quick"]
    if "--quick" in arguments:
        return LINTERS + [pytest + ["-m", "not end_to_end"]]  # noqa: RUF005
    return LINTERS + [["mypy"], PAGE, pytest]  # noqa: RUF005


if __name__ == "__main__":
    programs = environment.for_checkout(dev=True).programs
    failed = []
    for check in checks(sys.argv[1:]):
        print("== " + " ".join(check))
        sys.stdout.flush()
        began = time.monotonic()
        if subprocess.call([programs / check[0]] + check[1:], cwd=environment.ROOT):  # noqa: RUF005
            failed.append(" ".join(check))
        print("(" + str(round(time.monotonic() - began)) + " s)")
    if not find_chromium():
        print("== " + NOT_FOUND)
    sys.exit("Failed: " + "; ".join(failed) if failed else 0)
