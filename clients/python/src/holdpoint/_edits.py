"""A reviewer's edit, and how its JSON becomes the caller's own types."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, time
from decimal import Decimal
from enum import Enum
from pathlib import PurePath
from typing import Any
from uuid import UUID

from ._arguments import _members, _plain, _with_items, _with_members, snapshot, write_json
from ._errors import UnusableEditError

# Python's own limit for reading an int. Without one, 1e999999999 would take minutes.
MAX_INT_DIGITS = 4300


@dataclass(frozen=True)
class Edit:
    """A reviewer's change to a call."""

    approval_id: str
    note: str = field(repr=False)
    """What was changed, in words for a model."""
    arguments: Any = field(repr=False)
    """A copy of the arguments that the tool gets."""


def require_whole(annotation: object, own: object, edited: object, path: str) -> None:
    """Only its annotation tells whether an int may become a fraction: `250` is also a fine float."""
    if (
        annotation in (int, "int", int | None, "int | None")
        and isinstance(own, int)
        and isinstance(edited, float)
    ):
        raise UnusableEditError(f"{path} must be a whole number")


def _number(own: Any, edited: Decimal, path: str) -> Any:
    if isinstance(own, Decimal):
        return edited
    is_whole = edited.adjusted() < MAX_INT_DIGITS and edited == edited.to_integral_value()
    if is_whole and not isinstance(own, float):
        return int(edited)
    if _plain(float(edited)) != edited:
        raise UnusableEditError(f"{path} has more digits than a float can hold")
    return float(edited)


def _moment(own: date | time, edited: str, path: str) -> date | time:
    """Without its zone, a time would depend on where the agent runs."""
    moment = type(own).fromisoformat(edited)
    has_zone = getattr(own, "tzinfo", None) is not None
    if has_zone != (getattr(moment, "tzinfo", None) is not None):
        raise UnusableEditError(f"{path} must be a time {'with its' if has_zone else 'with no'} zone")
    return moment


def _leaf(own: Any, edited: Any, path: str) -> Any:
    mine, theirs = _plain(own), _plain(edited)
    if type(mine) is type(theirs) and mine == theirs:
        return own
    try:
        if isinstance(own, Enum):
            return type(own)(_leaf(own.value, edited, path))
        if isinstance(own, date | time) and isinstance(edited, str):
            return _moment(own, edited, path)
        if isinstance(own, UUID | PurePath) and isinstance(edited, str):
            return type(own)(edited)
    except ValueError:
        raise UnusableEditError(f"{path} must be a valid {type(own).__name__}") from None
    return _number(own, theirs, path) if isinstance(theirs, Decimal) else edited


def _passes_unchanged(model: Any) -> bool:
    """Whether a Pydantic model's validators accept its fields and leave them as they are."""
    try:
        return write_json(type(model).model_validate(snapshot(_members(model)))) == write_json(model)
    except Exception:
        return False


def _object(own: Any, edited: dict[str, Any], path: str) -> Any:
    members = _members(own)
    merged = {
        name: _typed((members or {}).get(name), item, f"{path}.{name}") for name, item in edited.items()
    }
    if members is None or isinstance(own, Mapping):
        return merged
    if members.keys() != merged.keys():
        raise UnusableEditError(f"{path} must have the fields of a {type(own).__name__}")
    if write_json(merged) == write_json(members):
        return own
    rebuilt = _with_members(own, merged)
    if dataclasses.is_dataclass(own):
        for each in dataclasses.fields(own):
            require_whole(each.type, members[each.name], merged[each.name], f"{path}.{each.name}")
        return rebuilt
    # `exclude_unset` would drop an edit of a field that had its default.
    rebuilt.__pydantic_fields_set__.update(name for name in merged if merged[name] != members[name])
    if _passes_unchanged(own) and not _passes_unchanged(rebuilt):
        raise UnusableEditError(f"{path} must be a valid {type(own).__name__}")
    return rebuilt


def _list(own: Any, edited: list[Any], path: str) -> Any:
    if not isinstance(own, list | tuple):
        own = []
    if hasattr(own, "_make") and len(own) != len(edited):
        raise UnusableEditError(f"{path} must have {len(own)} items")
    # An added item takes the type of the last one.
    models = [*own, *snapshot([own[-1] if own else None] * (len(edited) - len(own)))]
    return _with_items(own, [_typed(models[at], item, f"{path}[{at}]") for at, item in enumerate(edited)])


def _typed(own: Any, edited: Any, path: str) -> Any:
    if isinstance(edited, dict):
        return _object(own, edited, path)
    return _list(own, edited, path) if isinstance(edited, list) else _leaf(own, edited, path)


def with_edits(own: Any, edited: Any) -> Any:
    """The reviewer's arguments, each in the type of the value that it replaces."""
    return write_json(edited) if isinstance(own, str) else _typed(own, edited, "$")
