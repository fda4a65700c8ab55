"""What all commands share: the options that work everywhere, and safe output."""

import ipaddress
import json
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from p2pblank.text import printable
from p2pblank.web.serving import PORT, Serving

if TYPE_CHECKING:
    from p2pblank.profile import Profile

F = TypeVar("F", bound=Callable[..., Any])

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")


def _address(text: str) -> str:
    try:
        return str(ipaddress.IPv4Address(text))
    except ValueError:
        raise click.BadParameter("give this laptop's IPv4 address, such as 192.168.1.7.") from None


def _remember(context: click.Context, option: click.Parameter, value: object) -> None:
    # A flag before the subcommand must outrank the variable, which is seen again after it.
    source = context.get_parameter_source(option.name or "")
    key = f"p2pblank.{option.name}"
    if (
        value is not None
        and value is not False
        and (key not in context.meta or source is click.core.ParameterSource.COMMANDLINE)
    ):
        context.meta[key] = value


def everywhere(command: F) -> F:
    """Adds --home and --interface. Put it on every command and group."""
    for name, kind, metavar, text in (
        ("interface", _address, "ADDR", "Use this network address alone."),
        ("home", click.Path(path_type=Path), "DIR", "The profile's folder."),
    ):
        command = click.option(
            f"--{name}",
            type=kind,
            metavar=metavar,
            help=text,
            envvar=f"P2PBLANK_{name.upper()}",
            show_envvar=True,
            expose_value=False,
            callback=_remember,
        )(command)
    return command


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    """Several options as one decorator."""

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


browser_options = together(
    click.option(
        "--no-browser",
        is_flag=True,
        help="Serve no page to phones or browsers.",
        envvar="P2PBLANK_NO_BROWSER",
        expose_value=False,
        callback=_remember,
    ),
    click.option(
        "--browser-port",
        type=click.IntRange(0, 65535),
        metavar="PORT",
        help=f"Serve the page on this: {PORT}, or the next free one.",
        envvar="P2PBLANK_BROWSER_PORT",
        expose_value=False,
        callback=_remember,
    ),
)


def current_serving() -> Serving:
    meta = click.get_current_context().meta
    return Serving(not meta.get("p2pblank.no_browser"), meta.get("p2pblank.browser_port"))


def current_profile() -> "Profile":
    from p2pblank.profile import Profile

    return Profile(click.get_current_context().meta.get("p2pblank.home"))


def current_interface() -> str | None:
    address: str | None = click.get_current_context().meta.get("p2pblank.interface")
    return address


def say(text: str = "", *, err: bool = False) -> None:
    click.echo(printable(text), err=err)


def say_json(value: object) -> None:
    # Escaping all but ASCII keeps control characters from a terminal, whatever its encoding.
    click.echo(json.dumps(value))
