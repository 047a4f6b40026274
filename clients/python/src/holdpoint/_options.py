from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal
from typing import TypedDict, Unpack

from ._edits import Edit
from ._errors import Hold, RequestError


class Options(TypedDict, total=False):
    on_hold: Callable[[Hold], object] | None
    """Called for each hold. If it raises, the hold is withdrawn."""
    deadline_ms: float
    """The longest wait in all. Default: a day."""
    withdraw_at_deadline: bool
    """False leaves the hold open at the deadline, to be resumed or repeated."""
    resume: str | None
    """The id of this call's approval, from an earlier `on_hold`."""
    call_id: str | None
    """Tells identical calls apart. Default: a new one each time. With None they share one approval."""
    accepts_edits: bool
    """Whether a reviewer may change the arguments. Default: True for `guard` and adapters, else False."""
    on_edit: Callable[[Edit], object] | None
    """Called before an edited call runs. If it raises, the call does not run."""
    conversation_id: str | None
    run_id: str | None
    agent_id: str | None
    skill: str | None
    cost_cents: float | Decimal | None
    justification: str | None
    """The agent's own words to the reviewer."""
    call_context: Mapping[str, object] | None
    """Up to 4 KiB as JSON. The reviewer sees it, and the approval is bound to it."""
    annotations: Mapping[str, object] | None
    """An MCP tool's hints, such as `destructiveHint`, for rules to read."""


_ambient: ContextVar[Options | None] = ContextVar("holdpoint_options", default=None)


def merge(*layers: Options) -> Options:
    """Later options win. A misspelt one is refused, since rules would not see what it was meant to say."""
    merged: Options = {}
    for layer in layers:
        merged.update(layer)
    if unknown := sorted(merged.keys() - Options.__optional_keys__):
        known = ", ".join(sorted(Options.__optional_keys__))
        raise RequestError(f'"{unknown[0]}" is not an option. Choose from: {known}.')
    return merged


def ambient() -> Options:
    return _ambient.get() or {}


@contextmanager
def call_options(**options: Unpack[Options]) -> Iterator[None]:
    """Sets options for every call that this thread or task makes inside the block."""
    token = _ambient.set(merge(ambient(), options))
    try:
        yield
    finally:
        _ambient.reset(token)


@contextmanager
def without_resume() -> Iterator[None]:
    """For running a tool: the guarded calls that it makes are not the call that was resumed."""
    options = ambient().copy()
    if options.pop("resume", None) is None:
        yield
        return
    token = _ambient.set(options)
    try:
        yield
    finally:
        _ambient.reset(token)
