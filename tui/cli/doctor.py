"""`p2pblank doctor`: why can't we see each other?"""

import shutil
import textwrap

import click

from tui.cli.common import (
    browser_options,
    current_interface,
    current_serving,
    everywhere,
    json_option,
    say,
    say_json,
)

_MARGIN = 19


@click.command()
@click.option("--address", metavar="HOST:PORT", help="Also try the address on a friend's screen.")
@json_option
@browser_options
@everywhere
def doctor(address: str | None, as_json: bool) -> None:
    """Find out why laptops or phones cannot see each other."""
    import asyncio
    from dataclasses import asdict

    from p2pblank.errors import Problem
    from p2pblank.network import check_network, firewall_advice
    from p2pblank.web.checkup import check_browsers

    if not as_json:
        say("Checking the network, for a few seconds...\n")
    checks = asyncio.run(check_network(current_interface(), address))
    checks.append(asyncio.run(check_browsers(current_interface(), current_serving())))
    if as_json:
        say_json([asdict(check) for check in checks])
    else:
        for check in checks:
            outcome = "FAILED" if check.outcome == "failed" else check.outcome
            _paragraph(f"{outcome:<8}{check.name}", f"{check.finding} {check.next_step}")
        say()
        _paragraph("If nobody gets in:", firewall_advice())
    if failed := [check for check in checks if check.outcome == "failed"]:
        raise Problem(failed[0].finding, failed[0].next_step)


def _paragraph(label: str, text: str) -> None:
    width = max(40, min(shutil.get_terminal_size().columns, 100) - 1)
    lines = textwrap.wrap(text, width - _MARGIN, break_on_hyphens=False)
    say(label.ljust(_MARGIN) + ("\n" + " " * _MARGIN).join(lines))
