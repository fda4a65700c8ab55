"""The kit's notice of other people's software, from what each wheel says of itself."""

import re
import textwrap
import zipfile
from email import message_from_string
from email.message import Message
from pathlib import Path

_PREFACE = """Other people's software in this kit

Each package below is in the wheels folder, exactly as its makers published it, and is under its
own licence. A wheel is a zip file. The licence files in it are printed after the list; they also
cover the libraries that are built into some wheels. Some are under the GNU LGPL: you may replace
any wheel with another build, and each package's source is at the addresses given for it.
"""
_LICENCE_FILE = re.compile(
    r"(^|/)(licen[cs]e|copying|notice)[^/]*$|\.dist-info/licenses/.*[^/]$", re.I
)
_CODE = (".py", ".pyi", ".pyc")
_SOURCE_LABEL = re.compile(r"home|source|repository|code|github|download", re.I)
_RULE = "=" * 79
_PAGE_LICENCES = "p2pblank/web/static/licences.txt"
_PAGE_PREFACE = f"""{_RULE}
The browser page

p2pblank's own wheel holds the page that it serves. This JavaScript, WebAssembly, Python and
lettering by other people is built into it.

"""


def notice(wheels: Path) -> str:
    page = ""
    entries: dict[str, str] = {}
    texts: dict[tuple[str, str], str] = {}
    for path in sorted(wheels.glob("*.whl"), key=lambda path: path.name.lower()):
        with zipfile.ZipFile(path) as wheel:
            metadata = _metadata(wheel)
            if metadata["Name"] == "p2pblank":
                page = _PAGE_PREFACE + _text(wheel, _PAGE_LICENCES)
                continue
            package = f"{metadata['Name']} {metadata['Version']}"
            entries[package] = _entry(package, metadata)
            for name, text in _licence_texts(wheel, metadata):
                # Each system's wheel repeats most texts, with its own line ends.
                words = " ".join(text.split())
                texts.setdefault((package, words), f"{_RULE}\n{package}: {name}\n\n{text}\n")
    return "\n".join((_PREFACE, *entries.values(), *texts.values(), page))


def _metadata(wheel: zipfile.ZipFile) -> Message:
    [name] = (name for name in wheel.namelist() if re.fullmatch(r"[^/]+-info/METADATA", name))
    return message_from_string(_text(wheel, name))


def _entry(package: str, metadata: Message) -> str:
    labelled = (line.partition(",") for line in metadata.get_all("Project-URL", []))
    addresses = [address.strip() for label, _, address in labelled if _SOURCE_LABEL.search(label)]
    sources = dict.fromkeys([*metadata.get_all("Home-page", []), *addresses])
    lines = [f"Licence: {_licence_name(metadata)}", *(f"Source:  {each}" for each in sources)]
    return "\n    ".join((package, *lines)) + "\n"


def _licence_name(metadata: Message) -> str:
    classifiers = metadata.get_all("Classifier", [])
    classified = [each.rpartition(":: ")[2] for each in classifiers if each.startswith("License")]
    stated = metadata.get("License-Expression") or metadata.get("License", "").strip()
    # The License field may hold a name, or the licence's whole text.
    names = [stated] if stated not in ("", "UNKNOWN") and "\n" not in stated else []
    return "; ".join(dict.fromkeys(names + classified)) or "not named in its metadata"


def _licence_texts(wheel: zipfile.ZipFile, metadata: Message) -> list[tuple[str, str]]:
    names = [n for n in wheel.namelist() if _LICENCE_FILE.search(n) and not n.endswith(_CODE)]
    texts = [(name, _text(wheel, name)) for name in names]
    first, _, rest = metadata.get("License", "").strip().partition("\n")
    return texts or ([("METADATA", f"{first}\n{textwrap.dedent(rest)}")] if rest else [])


def _text(wheel: zipfile.ZipFile, name: str) -> str:
    return "\n".join(wheel.read(name).decode(errors="replace").splitlines())
