"""The protocol is written once, as generators that yield these steps. `_io` performs them, sync or async."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar


@dataclass(frozen=True)
class Send:
    """Gives the status and the body, or as a string the cause of a failure that may pass."""

    url: str
    body: str | None
    seconds: float
    headers: dict[str, str]
    finish: bool
    """Hear the answer even after a cancellation, because it may name a hold to withdraw."""

    def __repr__(self) -> str:
        # Error trackers record local variables, and the headers have the key.
        return f"Send({self.url})"


@dataclass(frozen=True)
class Pause:
    seconds: float


@dataclass(frozen=True)
class Notify:
    callback: Callable[[], object]
    option: str


T = TypeVar("T")
Step: TypeAlias = Send | Pause | Notify
Steps: TypeAlias = Generator[Step, Any, T]
