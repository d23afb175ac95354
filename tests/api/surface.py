"""Describes the public names that the manual lists. At a release, pin them:

python -m tests.api.surface > tests/api/release-2.json
"""

import enum
import inspect
import json
import re
from importlib import import_module
from pathlib import Path

from pydantic import BaseModel

_MODULE_ROW = r"^\| `((?:assets|games|engine|scenes)[\w.]*)` \| ((?:`\w+`(?:, )?)+) \|$"
_MEMBER_ROW = r"^\| `([A-Z]\w+)` \| (.*) \|$"
_UNPROMISED_ROW = r"^- `([A-Z]\w+)`: (.*)$"
_WHOLLY_PUBLIC = ("Header", "Cabinet", "Picture", "Stage", "NewGame", "Setup")


def parameters(function):
    """Each parameter's name and kind, and whether it must be given."""
    return [
        [each.name, each.kind.name, each.default is each.empty and "VAR" not in each.kind.name]
        for each in inspect.signature(function).parameters.values()
    ]


def members(cls):
    """The attributes of a class and its instances, as far as this project defines them."""
    found = set()
    for base in cls.__mro__:
        if base.__module__.startswith(("games", "engine", "scenes")):
            found |= {*vars(base), *vars(base).get("__annotations__", ())}
            if inspect.isfunction(init := vars(base).get("__init__")) and "<" not in (
                init.__code__.co_filename
            ):
                found |= set(re.findall(r"self\.(\w+)", inspect.getsource(init)))
    return {name for name in found if not name.startswith(("_", "model_"))}


def describe(thing, is_public=lambda member: True):
    if inspect.isfunction(thing):
        return {"parameters": parameters(thing)}
    if isinstance(thing, enum.EnumMeta):
        return {"values": {each.name: each.value for each in thing}}
    if not inspect.isclass(thing) or thing.__module__ in ("builtins", "pygame.color"):
        return {}
    if issubclass(thing, BaseModel):
        thing.model_rebuild()  # until its first use, a model's signature is `**data`
    methods = {name: getattr(thing, name, None) for name in sorted(members(thing))}
    return {
        "parameters": parameters(thing),
        "abstract": sorted(getattr(thing, "__abstractmethods__", ())),
        "members": {
            name: parameters(method) if inspect.isfunction(method) else None
            for name, method in methods.items()
            if is_public(name)
        },
    }


def listed():
    pages = {page.name: page.read_text("utf-8") for page in Path("docs").glob("*.md")}
    rows = dict(re.findall(_MEMBER_ROW, pages["api.md"], re.MULTILINE))
    unpromised = dict(re.findall(_UNPROMISED_ROW, pages["api.md"], re.MULTILINE))
    surface = {}
    for title, page in sorted(pages.items()):
        for module, names in re.findall(_MODULE_ROW, page, re.MULTILINE):
            for name in re.findall(r"`(\w+)`", names):
                thing = getattr(import_module(module), name)
                text = rows.get(name, "" if title == "api.md" else page.split("a bot")[-1])
                words = {
                    word for code in text.split("`")[1::2] for word in re.findall(r"\w+", code)
                }
                is_whole = (
                    module in ("games.protocol", "games.rng")
                    or name in _WHOLLY_PUBLIC
                    or hasattr(thing, "_fields")
                )
                if is_whole and inspect.isclass(thing):
                    words = members(thing) - {*re.findall(r"\w+", unpromised.get(name, ""))}
                surface[f"{module}:{name}"] = describe(thing, words.__contains__)
    return surface


if __name__ == "__main__":
    modules = [path for top in ("games", "engine") for path in Path(top).rglob("[!_]*.py")]
    pinned = listed() | {".".join(path.with_suffix("").parts) + ":__name__": {} for path in modules}
    lines = (f"{json.dumps(name)}: {json.dumps(pinned[name])}" for name in sorted(pinned))
    print("{\n" + ",\n".join(lines) + "\n}")
