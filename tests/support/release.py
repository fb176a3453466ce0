"""What release d5aa0e7 wrote and offered, and the same description of the screenbot that is imported."""

import inspect
import json
import shutil
from enum import EnumMeta
from typing import Literal, get_args, get_origin, get_type_hints

import typer

import screenbot
from screenbot.cli.app import app
from tests.support.paths import FIXTURES

RELEASE = FIXTURES / "release-d5aa0e7"


def promised(part):
    return json.loads((RELEASE / "interface.json").read_text())[part]


def copy_home(home):
    shutil.copytree(RELEASE / "home", home.root)


def check_fields(lines, source):
    """Each line has the fields that the release gave it, and each kind of line that `source` lists is there."""
    fields = promised("json")[source]
    missing = {name for line in lines for name in fields.get(line.get("event", "line"), ()) if name not in line}
    assert (missing, set(fields) - {line.get("event", "line") for line in lines}) == (set(), set())


def commands(command=None, name="screenbot"):
    command = command or typer.main.get_command(app)
    found = {name: {"arguments": [], "flags": {}}}
    for parameter in command.params:
        facts = {
            "default": parameter.default,
            "required": parameter.required,
            "repeats": parameter.multiple or parameter.nargs == -1,
            "choices": _choices(get_type_hints(command.callback)[parameter.name]),
        }
        if parameter.param_type_name == "argument":
            found[name]["arguments"].append(facts | {"name": parameter.name})
        else:
            for flag in parameter.opts + parameter.secondary_opts:
                found[name]["flags"][flag] = facts | {"takes_value": not parameter.is_flag}
    for word, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{name} {word}")
    return found


def _choices(hint):
    if isinstance(hint, EnumMeta):
        return [member.value for member in hint]
    if get_origin(hint) is Literal:
        return list(get_args(hint))
    return [choice for part in get_args(hint) for choice in _choices(part)]


def python_names():
    found = {}
    for name in screenbot.__all__:
        value = getattr(screenbot, name)
        if isinstance(value, type) and issubclass(value, Exception):
            found[name] = {"bases": [base.__name__ for base in value.__mro__[1:]], "exit_status": value.exit_status}
        else:
            signature = inspect.signature(value)
            found[name] = {
                "parameters": [[each.kind.name, str(each)] for each in signature.parameters.values()],
                "returns": inspect.formatannotation(signature.return_annotation),
            }
    return found
