"""Runs inside the release that is recorded, on an empty SQLite database."""

import argparse
import ast
import dataclasses
import enum
import importlib
import inspect
import json
import pkgutil
from pathlib import Path

from django.core.management import get_commands, load_command_class

import rulebook

from .routes import record_routes


def record(folder):
    folder = Path(folder)
    _write(folder / "commands.json", _commands())
    _write(folder / "rulebook.json", _rulebook())
    routes, samples = record_routes(folder / "campaign.json.gz")
    _write(folder / "routes.json", routes)
    _write(folder / "requests.json", samples)


def _write(path, entries):
    """An entry to a line, so that it can be read and searched."""
    lines = [f"  {json.dumps(name)}: {json.dumps(entries[name], ensure_ascii=False)}" for name in sorted(entries)]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


class _ListingParser(argparse.ArgumentParser):
    def __init__(self):
        super().__init__(add_help=False)
        self.listed = []

    def add_argument(self, *args, **kwargs):
        self.listed.append(super().add_argument(*args, **kwargs))


def _commands():
    """For each command, some command lines that between them use every argument, flag and choice."""
    return {name: _command_lines(name) for name, app in get_commands().items() if app == "prodigy_site"}


def _command_lines(name):
    parser = _ListingParser()
    load_command_class("prodigy_site", name).add_arguments(parser)
    positional = [argument for argument in parser.listed if not argument.option_strings]
    required = [_values(argument)[0] for argument in positional if argument.nargs != "?"]

    lines = [required]
    for place, argument in enumerate(positional):
        lines += [[*required[:place], value, *required[place + 1 :]] for value in _values(argument)]
    for argument in parser.listed:
        for flag in argument.option_strings:
            if argument.nargs == 0:
                lines.append([*required, flag])
            else:
                lines += [[*required, flag, value] for value in _values(argument)]
    return sorted({" ".join(line) for line in lines})


def _values(argument):
    if argument.type is int:
        return ["1"]
    return list(argument.choices or [argument.dest.upper()])


def _rulebook():
    """Each public name, with its signature, or "field", or "value" for anything else that is not called."""
    found = {}
    for module_info in pkgutil.iter_modules(rulebook.__path__):
        if module_info.name == "tests" or module_info.name.startswith("_"):
            continue
        module = importlib.import_module(f"rulebook.{module_info.name}")
        for name, value in _defined_in(module).items():
            found[f"{module.__name__}.{name}"] = _signature(value)
            if inspect.isclass(value):
                found |= {f"{module.__name__}.{name}.{member}": kind for member, kind in _members(value).items()}
    return found


def _defined_in(module):
    """Leaving out what it imports."""
    source = inspect.getsource(module)
    names = set()
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names.add(statement.name)
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
            names.update(node.id for node in targets if isinstance(node.ctx, ast.Store))
    return {name: value for name, value in vars(module).items() if name in names and not name.startswith("_")}


def _members(class_):
    names = []
    for base in class_.__mro__:
        if base.__module__.startswith("rulebook."):
            names += [*vars(base), *getattr(base, "__members__", ())]
    members = {name: _signature(getattr(class_, name)) for name in names if not name.startswith("_")}
    if dataclasses.is_dataclass(class_):
        members |= {field.name: "field" for field in dataclasses.fields(class_)}
    return members


def _signature(value):
    """Such as "(rank, modifiers=..., *, house)"."""
    is_ours = getattr(value, "__module__", "").startswith("rulebook.")
    if not (is_ours and callable(value)) or isinstance(value, enum.EnumType):
        return "value"
    parameters = []
    for parameter in inspect.signature(value).parameters.values():
        default = parameter.empty if parameter.default is parameter.empty else ...
        parameters.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(inspect.Signature(parameters)).replace("=Ellipsis", "=...")
