"""The types of a bundled method's settings, read from its source. Importing it takes seconds."""

import ast
from collections.abc import Container
from importlib.util import find_spec
from pathlib import Path
from typing import Any

_METHODS = "sentilab.lightning_modules."


def declared_types(target: str, wanted: Container[str]) -> dict[str, Any]:
    """Of the `wanted` keyword arguments of the class `target`, its bases' included."""
    module, _, name = target.rpartition(".")
    try:
        spec = find_spec(module) if module.startswith(_METHODS) else None
    except ModuleNotFoundError:
        spec = None
    body = ast.parse(Path(str(spec.origin)).read_bytes()).body if spec else []
    homes = {a.name: n.module for n in body if isinstance(n, ast.ImportFrom) for a in n.names}
    types: dict[str, Any] = {}
    for cls in (node for node in body if isinstance(node, ast.ClassDef) and node.name == name):
        for base in map(ast.unparse, reversed(cls.bases)):
            types |= declared_types(f"{homes.get(base, module)}.{base}", wanted)
        names = _lazy_globals(body)
        types |= {
            argument.arg: eval(ast.unparse(argument.annotation), names)
            for node in cls.body
            if isinstance(node, ast.FunctionDef) and node.name == "__init__"
            for argument in node.args.kwonlyargs
            if argument.annotation and argument.arg in wanted
        }
    return types


def _lazy_globals(body: list[ast.stmt]) -> dict[str, Any]:
    """A module's aliases and imports. Only what an annotation names is ever imported."""
    lines = [
        ast.unparse(node).removeprefix("lazy ")
        for node in body
        if isinstance(node, ast.Import | ast.ImportFrom | ast.Assign)
    ]
    names: dict[str, Any] = {}
    exec("\n".join(f"lazy {x}" if x.startswith(("import ", "from ")) else x for x in lines), names)
    return names
