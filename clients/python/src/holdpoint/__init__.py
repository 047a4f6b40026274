"""Asks a Holdpoint server before each tool call."""

from ._edits import Edit
from ._errors import (
    AlreadyClaimedError,
    DeadlineError,
    DeniedError,
    ExpiredError,
    Hold,
    HoldpointError,
    PendingError,
    ProtocolError,
    RejectedError,
    RequestError,
    UnreachableError,
    UnusableEditError,
    refusal_text,
)
from ._gate import Holdpoint, guard
from ._options import Options, call_options
from ._permit import Permit

__all__ = [
    "AlreadyClaimedError",
    "DeadlineError",
    "DeniedError",
    "Edit",
    "ExpiredError",
    "Hold",
    "Holdpoint",
    "HoldpointError",
    "Options",
    "PendingError",
    "Permit",
    "ProtocolError",
    "RejectedError",
    "RequestError",
    "UnreachableError",
    "UnusableEditError",
    "call_options",
    "guard",
    "refusal_text",
]
