"""Turn a section of the config into the object that it describes, checking each value."""

from collections.abc import Callable
from functools import partial
from inspect import getfullargspec
from pkgutil import resolve_name
from typing import Annotated, Any, get_type_hints

from pydantic import Field, TypeAdapter, ValidationError

from sentilab.errors import UserError

AUTO = "auto"  # a setting that is left to the data, the model or the machine

Config = dict[str, Any]
Share = Annotated[float, Field(ge=0, le=1)]
ShareUnderOne = Annotated[float, Field(ge=0, lt=1)]
EvenInt = Annotated[int, Field(gt=0, multiple_of=2)]


def factory[T](section: Config, name: str, base: Callable[..., T]) -> partial[T]:
    """The class that `section["_target_"]` names, with the other keys as its arguments."""
    settings = {key: value for key, value in section.items() if key != "_target_"}
    return with_settings(target_class(section, name, base), settings, name)


def with_settings[T](target: type[T], settings: Config, name: str) -> partial[T]:
    types = argument_types(target)
    if unknown := sorted(settings.keys() - types.keys()):
        raise UserError(f"{name}.{unknown[0]} is not a setting of {target.__name__}. Remove it.")
    values = {key: checked(value, types[key], f"{name}.{key}") for key, value in settings.items()}
    return partial(target, **values)


def target_class[T](section: Config, name: str, base: Callable[..., T]) -> type[T]:
    """Only subclasses of `base` are accepted: a run's config may come from someone else."""
    path = section.get("_target_")
    try:
        target = resolve_name(str(path))
    except (ImportError, AttributeError, ValueError) as error:
        raise UserError(
            f"{name}._target_ is {path}, which cannot be imported: {error}. "
            "If it is your own, put its folder in PYTHONPATH."
        ) from error
    if base not in getattr(target, "__mro__", ()):
        raise UserError(f"{name}._target_ is {path}, which is not a {base.__name__}.")
    return target


def checked(value: Any, kind: Any, name: str, strict: bool = False) -> Any:
    """`value` as the annotated type `kind`, or an error that names the setting."""
    try:
        return TypeAdapter(kind).validate_python(value, strict=strict or None)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join([name, *map(str, first["loc"])])
        cure = ""
        if isinstance(first["input"], bool):
            cure = " YAML reads yes, no, on and off as booleans: put the word in quotes."
        raise UserError(f"{where} cannot be {first['input']!r}. {first['msg']}.{cure}") from error


def argument_types(target: type[Any]) -> dict[str, Any]:
    """The constructor's arguments, with those that it hands up through `**settings`."""
    types: dict[str, Any] = {}
    for cls in target.__mro__:
        if constructor := vars(cls).get("__init__"):
            spec, hints = (
                getfullargspec(constructor),
                get_type_hints(constructor, include_extras=True),
            )
            types = {name: hints.get(name, Any) for name in spec.args[1:] + spec.kwonlyargs} | types
            if spec.varkw is None:
                break
    return types


def flattened(config: Config) -> Config:
    """By dotted names, as on the command line."""
    flat: Config = {}
    for key, value in config.items():
        if isinstance(value, dict) and value:
            flat |= {f"{key}.{name}": each for name, each in flattened(value).items()}
        else:
            flat[key] = value
    return flat
