import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast

from ._approvals import Approvals
from ._io import Runner
from ._options import without_resume

T = TypeVar("T")
Status = Literal["succeeded", "failed"]


@dataclass(frozen=True)
class Permit:
    """Leave to run one call, once. Run it with `arguments`: as judged, sanitised or edited."""

    arguments: Any = field(repr=False)
    verdict: Literal["allow", "audit", "sanitize"]
    reason_code: str
    approval_id: str | None
    """Set if a reviewer approved the call."""
    _approvals: Approvals = field(repr=False)
    _runner: Runner = field(repr=False)
    edit_note: str | None = field(default=None, repr=False)
    """Set if the reviewer changed the arguments: what was changed, in words for a model."""

    def report(self, status: Status, summary: str | None = None) -> None:
        """Tells the reviewer how an approved call went. A failure to do so is ignored."""
        if self.approval_id:
            self._runner.run(self._approvals.report(self.approval_id, status, summary))

    async def report_async(self, status: Status, summary: str | None = None) -> None:
        if self.approval_id:
            await self._runner.run_async(self._approvals.report(self.approval_id, status, summary))

    def run(self, tool: Callable[[Any], T]) -> T:
        """Calls `tool(arguments)` and reports the outcome. A coroutine reports its own when it ends."""
        try:
            with without_resume():
                result = tool(self.arguments)
        except BaseException as error:
            # Only the error's kind: its message could quote the arguments.
            self.report("failed", type(error).__name__)
            raise
        if inspect.iscoroutine(result):
            return cast(T, self.run_async(lambda _: result))
        self.report("succeeded")
        return result

    async def run_async(self, tool: Callable[[Any], Awaitable[T] | T]) -> T:
        try:
            with without_resume():
                started = tool(self.arguments)
                result: T = await started if inspect.isawaitable(started) else started
        except GeneratorExit:
            raise
        except BaseException as error:
            await self.report_async("failed", type(error).__name__)
            raise
        await self.report_async("succeeded")
        return result
