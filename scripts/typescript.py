"""The page's TypeScript types and constants, written from the Python ones so they cannot drift."""

import inspect
import json

from msgspec import inspect as kinds

from p2pblank.games.cards.picture import PALETTE
from p2pblank.games.contract import image
from p2pblank.games.contract.page import Page, end, form
from p2pblank.library.photos import THUMBNAIL_SIDE
from p2pblank.web import limits, messages
from p2pblank.web.worker.messages import FromPhone, ToPhone

UNIONS = {
    "Role": messages.Role,
    "FromBrowser": messages.FromBrowser,
    "FromLaptop": messages.FromLaptop,
    "ToPhone": ToPhone,
    "FromPhone": FromPhone,
}
CONSTANTS = {
    "VERSION": messages.VERSION,
    "UNKNOWN_SECRET": messages.UNKNOWN_SECRET,
    "OTHER_VERSION": messages.OTHER_VERSION,
    "BEAT_SECONDS": limits.BEAT_SECONDS,
    "MAX_MESSAGE_BYTES": limits.MAX_MESSAGE_BYTES,
    "MAX_UPLOAD_BYTES": limits.MAX_UPLOAD_BYTES,
    "THUMBNAIL_SIDE": THUMBNAIL_SIDE,
    "PALETTE": PALETTE,
    **{
        name: value
        for module in (image, end, form)
        for name, value in vars(module).items()
        if name.isupper()
    },
}
_PLAIN = {
    kinds.AnyType: "unknown",
    kinds.BoolType: "boolean",
    kinds.BytesType: "string",
    kinds.FloatType: "number",
    kinds.IntType: "number",
    kinds.NoneType: "null",
    kinds.StrType: "string",
}


class _Writer:
    def __init__(self) -> None:
        self.records: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def type_of(self, kind: kinds.Type) -> str:
        match kind:
            case kinds.StructType():
                return self._record(kind)
            case kinds.UnionType():
                return " | ".join(map(self.type_of, kind.types))
            case kinds.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case kinds.CollectionType():
                return f"ReadonlyArray<{self.type_of(kind.item_type)}>"
            case kinds.TupleType():
                return f"readonly [{', '.join(map(self.type_of, kind.item_types))}]"
            case kinds.DictType():
                return f"Readonly<Record<string, {self.type_of(kind.value_type)}>>"
            case kinds.Metadata():
                return self.type_of(kind.type)
        return _PLAIN[type(kind)]

    def _record(self, kind: kinds.StructType) -> str:
        name = kind.cls.__name__
        if name not in self._classes:
            self._classes[name] = kind.cls
            about = f"/** {inspect.cleandoc(kind.cls.__doc__)} */\n" if kind.cls.__doc__ else ""
            self.records[name] = f"{about}export type {name} = {self._shape(kind)};\n"
        if self._classes[name] is not kind.cls:
            raise TypeError(f"Two records of the page are called {name}. Rename one.")
        return name

    def _shape(self, kind: kinds.StructType) -> str:
        omits = kind.cls.__struct_config__.omit_defaults
        fields = [f'{kind.tag_field}: "{kind.tag}"'] if kind.tag_field else []
        for field in kind.fields:
            mark = "?" if omits and not field.required else ""
            fields.append(f"{field.encode_name}{mark}: {self.type_of(field.type)}")
        if kind.array_like:
            return f"readonly [{', '.join(fields)}]"
        return "{\n" + "".join(f"  readonly {field};\n" for field in fields) + "}"


def declarations() -> str:
    writer = _Writer()
    for record in (Page, form.Typing):
        writer.type_of(kinds.type_info(record))
    unions = {name: writer.type_of(kinds.type_info(union)) for name, union in UNIONS.items()}
    return "\n".join(
        [
            "// Written by scripts/typescript.py at every build. Change the Python, not this.\n",
            *(f"export const {name} = {json.dumps(value)};" for name, value in CONSTANTS.items()),
            "",
            *writer.records.values(),
            *(f"export type {name} = {union};\n" for name, union in unions.items()),
        ]
    )
