import copyreg
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Hold:
    """A call that waits for a reviewer. `url` is its approval's page in the console."""

    id: str
    url: str
    reason: str = ""


class HoldpointError(Exception):
    """Whatever its kind, the tool did not run."""

    def __init__(self, message: str, hold: Hold | None = None) -> None:
        super().__init__(message)
        self.approval_id = hold.id if hold else None
        self.approval_url = hold.url if hold else None
        self.hold_reason = (hold.reason or None) if hold else None

    def __reduce__(self) -> tuple[Any, ...]:
        # Task queues pickle errors, and the default would pass the message to each subclass's __init__.
        return copyreg.__newobj__, (type(self), *self.args), self.__dict__  # type: ignore[attr-defined]


class DeniedError(HoldpointError):
    """The policy forbids the call."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"The call was denied: {reason}")
        self.reason = reason


class RejectedError(HoldpointError):
    """A reviewer rejected the call. `reason` has their words, if they gave any."""

    def __init__(self, reason: str | None, hold: Hold) -> None:
        super().__init__(f"A reviewer rejected the call{f': {reason}' if reason else '.'}", hold)
        self.reason = reason


class ExpiredError(HoldpointError):
    """Nobody decided in time, the hold was withdrawn, or the approval lapsed unused."""


class DeadlineError(HoldpointError):
    """The caller's own deadline came while the call was still held."""


class PendingError(DeadlineError):
    """`claim` came before the decision. The hold is still open."""

    def __init__(self, hold: Hold) -> None:
        super().__init__(f"Nobody has decided yet: {hold.url}", hold)


class AlreadyClaimedError(HoldpointError):
    """The approval has been used, so the call may have run elsewhere or earlier."""

    def __init__(self, hold: Hold) -> None:
        super().__init__(
            f"Approval {hold.id} was already claimed, so the call may already have run. "
            "It was not run again.",
            hold,
        )


class UnusableEditError(HoldpointError):
    """A reviewer approved other values, which the tool cannot take. The approval is spent."""

    def __init__(self, problem: str) -> None:
        super().__init__(f"A reviewer edited the call, but the tool cannot take the edit: {problem}.")


class UnreachableError(HoldpointError):
    """The server could not be reached."""


class ProtocolError(HoldpointError):
    """A reply that is malformed, or has a verdict or state that this SDK does not know."""


class RequestError(HoldpointError):
    """A bad key, address or argument. `status` is None if the request was never sent."""

    def __init__(self, message: str, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status


def _advice(error: HoldpointError) -> str:
    match error:
        case DeniedError():
            return "Unless that says what to do instead, do not repeat it or work around it. Tell the user."
        case RejectedError():
            return "Do not repeat it unchanged. Follow the reviewer's reason, or ask the user."
        case AlreadyClaimedError():
            return "Check whether it took effect before asking again."
        case UnusableEditError():
            return "Tell the user. Repeating the call asks a reviewer again."
        case DeadlineError() | ExpiredError():
            return "Tell the user that it needs approval, and repeat it if they want."
        case _:
            return "Tell the user that the approval gate could not be asked."


def refusal_text(error: HoldpointError) -> str:
    """A refusal in words that a model can act on."""
    message = str(error)
    stop = "" if message.endswith((".", "!", "?")) else "."
    text = f"The tool was not run. {message}{stop} {_advice(error)}"
    if error.hold_reason and isinstance(error, RejectedError | ExpiredError | DeadlineError):
        return f"{text}\nWhy it was held: {error.hold_reason}"
    return text
