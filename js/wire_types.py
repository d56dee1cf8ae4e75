"""Writes the TypeScript types of `modernart_widget.wire` to `js/src/wire/`."""

import inspect
import json
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType

import msgspec
from msgspec import inspect as types

from modernart_widget.wire import messages

FOLDER = Path(__file__).parent / "src" / "wire"
_HOSTS = ("table", "classroom", "lecture", "live", "room")
_HEADER = "// Written by js/wire_types.py from modernart_widget/wire. Do not edit.\n"
_PLAIN = {
    types.AnyType: "unknown",
    types.BoolType: "boolean",
    types.FloatType: "number",
    types.IntType: "number",
    types.NoneType: "null",
    types.StrType: "string",
}


def files() -> dict[Path, str]:
    """What each file should hold."""
    written = {FOLDER / "messages.ts": "\n".join([_HEADER, *_interfaces(messages)])}
    for host in _HOSTS:
        snapshots, intents = (
            import_module(f"{messages.__package__}.{host}_{part}") for part in ("snapshots", "intents")
        )
        union = "".join(f"\n  | {{ {' '.join(_fields(kind))} }}" for kind in intents.BY_TYPE.values())
        parts = [
            _imports(snapshots),
            *_interfaces(snapshots),
            *_interfaces(intents),
        ]
        written[FOLDER / f"{host}.ts"] = "\n".join([_HEADER, *parts, f"export type Intent ={union};\n"])
    return written


def _imports(module: ModuleType) -> str:
    """The structs of other files that this module's fields hold."""
    by_file: dict[str, list[str]] = {}
    for name, kind in sorted(vars(module).items()):
        is_foreign = isinstance(kind, msgspec.StructMeta) and kind.__module__ != module.__name__
        if is_foreign and kind not in (messages.Struct, messages.Snapshot):
            by_file.setdefault(kind.__module__.rpartition(".")[2].partition("_")[0], []).append(name)
    return "".join(
        f'import type {{ {", ".join(names)} }} from "./{file}";\n' for file, names in sorted(by_file.items())
    )


def _interfaces(module: ModuleType) -> Iterator[str]:
    for name, kind in vars(module).items():
        is_own_struct = isinstance(kind, msgspec.StructMeta) and kind.__module__ == module.__name__
        if is_own_struct and (fields := _fields(kind)) and not issubclass(kind, messages.Intent):
            comment = f"/** {inspect.cleandoc(kind.__doc__)} */\n" if kind.__doc__ else ""
            body = "".join(f"  {field}\n" for field in fields)
            yield f"{comment}export interface {name} {{\n{body}}}\n"


def _fields(kind: type) -> list[str]:
    """A field that may be null may be missing too. So may an intent's field that has a default."""
    struct = types.type_info(kind)
    assert isinstance(struct, types.StructType)
    fields = [f"{struct.tag_field}: {json.dumps(struct.tag)};"] if struct.tag_field else []
    if kind is messages.Snapshot:
        fields = []  # each kind of snapshot has a tag of its own
    for field in struct.fields:
        text = _type(field.type)
        defaults = not field.required and not issubclass(kind, messages.Snapshot)
        fields.append(f"{field.encode_name}{'?' * (defaults or text.endswith('| null'))}: {text};")
    return fields


def _type(kind: types.Type) -> str:
    match kind:
        case types.StructType():
            return kind.cls.__name__
        case types.UnionType():
            return " | ".join(sorted(map(_type, kind.types), key="null".__eq__))
        case types.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case types.EnumType():
            return " | ".join(json.dumps(member.value) for member in kind.cls)
        case types.ListType() | types.VarTupleType():
            item = _type(kind.item_type)
            return f"({item})[]" if "|" in item else f"{item}[]"
        case types.TupleType():
            return f"[{', '.join(map(_type, kind.item_types))}]"
        case types.DictType():
            return f"Record<{_type(kind.key_type)}, {_type(kind.value_type)}>"
    return _PLAIN[type(kind)]


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for path, text in files().items():
        path.write_text(text, encoding="utf-8", newline="\n")
