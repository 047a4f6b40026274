import functools
import math
import uuid
from collections.abc import Mapping
from typing import Any, TypeVar

from ._approvals import FIRST_CONTACT_SECONDS, Approvals, cut, require_claimable
from ._arguments import snapshot, with_sanitized, write_json
from ._edits import Edit, with_edits
from ._errors import (
    AlreadyClaimedError,
    DeadlineError,
    DeniedError,
    Hold,
    HoldpointError,
    ProtocolError,
    RejectedError,
    RequestError,
    UnusableEditError,
)
from ._io import Runner
from ._options import Options
from ._permit import Permit
from ._steps import Notify, Pause, Steps
from ._transport import DAY_MS, Deadline, Reply, text_of

T = TypeVar("T")

RETRY_HEADER = "X-OrcaRouter-Firewall-Approval"


def _mapping_option(name: str, value: object) -> Any:
    """The server would ignore anything but an object, and bind the approval to nothing."""
    if value is not None and not isinstance(value, Mapping):
        raise RequestError(f"{name} must be a mapping.")
    return snapshot(value, f"The values of {name}")


def _body(tool: str, arguments: object, options: Options) -> str:
    justification = options.get("justification")
    fields = {
        "tool_name": tool,
        "call_id": options.get("call_id", str(uuid.uuid4())),
        "conversation_id": options.get("conversation_id"),
        "agent_run_id": options.get("run_id"),
        "agent_id": options.get("agent_id"),
        "skill_name": options.get("skill"),
        "cost_cents": options.get("cost_cents"),
        "justification": cut(justification) if isinstance(justification, str) else justification,
        "accepts_edits": options.get("accepts_edits") is True or None,
    }
    body = snapshot(fields, "The options") | {
        "arguments": arguments,
        "call_context": _mapping_option("call_context", options.get("call_context")),
        "annotations": _mapping_option("annotations", options.get("annotations")),
    }
    return write_json({name: value for name, value in body.items() if value is not None})


class Call:
    """One call, from its first request to a permit, a hold or an error."""

    def __init__(
        self, approvals: Approvals, runner: Runner, tool: str, arguments: object, options: Options
    ) -> None:
        self._approvals = approvals
        self._runner = runner
        self._options = options
        self._arguments = snapshot({} if arguments is None else arguments)
        self._body = _body(tool, self._arguments, options)
        self._deadline = Deadline(options.get("deadline_ms", DAY_MS))
        self._hold: Hold | None = None

    def authorize(self) -> Steps[Permit]:
        return self._abandoning(self._wait_for_permit())

    def submit(self) -> Steps[Permit | Hold]:
        return self._abandoning(self._ask(FIRST_CONTACT_SECONDS))

    def claim(self, approval_id: str) -> Steps[Permit]:
        hold = self._approvals.hold_of(approval_id)
        approval = yield from self._approvals.read_now(hold, self._deadline)
        hold = self._hold = Hold(hold.id, text_of(approval, "url") or hold.url)
        require_claimable(hold, approval)
        answer = yield from self._evaluate(FIRST_CONTACT_SECONDS)
        if isinstance(answer, Hold):
            # The server took it for a new call, and nobody will come back for that hold.
            yield from self._approvals.withdraw(answer.id)
        # A permit that spends no approval would go to every process that tries.
        elif answer.approval_id == hold.id:
            return answer
        raise RequestError(
            f"Approval {hold.id} does not cover this call. Its key, tool, arguments, skill or "
            "call_context differ, or the rule now asks for other approvers."
        )

    def _wait_for_permit(self) -> Steps[Permit]:
        if (resume := self._options.get("resume")) is not None:
            self._hold = self._approvals.hold_of(resume)
        while True:
            if self._hold:
                yield from self._approvals.await_approved(self._hold, self._deadline)
            answer = yield from self._ask(math.inf if self._hold else FIRST_CONTACT_SECONDS)
            if isinstance(answer, Permit):
                return answer

    def _ask(self, retry_seconds: float) -> Steps[Permit | Hold]:
        answer = yield from self._evaluate(retry_seconds)
        if isinstance(answer, Hold):
            self._hold = answer
            on_hold = self._options.get("on_hold")
            # Either step lets a cancellation through, now that the hold can be withdrawn.
            yield Notify(functools.partial(on_hold, answer), "on_hold") if on_hold else Pause(0)
        return answer

    def _evaluate(self, retry_seconds: float) -> Steps[Permit | Hold]:
        hold = self._hold
        reply = yield from self._approvals.transport.send(
            "evaluate",
            self._deadline,
            body=self._body,
            headers={RETRY_HEADER: hold.id} if hold else None,
            retry_seconds=retry_seconds,
            finish=True,
        )
        approval_id = text_of(reply, "approval_id")
        named = self._approvals.hold_of(approval_id, reply) if approval_id else None
        is_held = reply.get("verdict") == "pending_approval"
        if hold and reply.get("previous_approval_id") == hold.id:
            if named and is_held:
                yield from self._approvals.withdraw(named.id)
            raise AlreadyClaimedError(hold)
        if not is_held:
            return (yield from self._permit(reply, named))
        if not named:
            raise ProtocolError("The call is held, but the reply names no approval.")
        if hold and named.id == hold.id:
            raise ProtocolError("The call is still held under an approval that was granted.")
        return named

    def _permit(self, reply: Reply, named: Hold | None) -> Steps[Permit]:
        verdict = reply.get("verdict")
        reason_code = text_of(reply, "reason_code") or ""
        if verdict == "deny" and reason_code == "approval_rejected" and named:
            approval = yield from self._approvals.read_now(named, self._deadline)
            # This reply's reason is the rejection, not why the call was held.
            raise RejectedError(text_of(approval, "decision_reason"), Hold(named.id, named.url))
        if verdict == "deny":
            raise DeniedError(text_of(reply, "reason") or "no reason was given")
        if verdict not in ("allow", "audit", "sanitize"):
            raise ProtocolError("The reply has a verdict that this SDK does not know.")

        if verdict == "sanitize" and reply.get("arguments") is None:
            raise ProtocolError("The verdict is sanitize, but the reply has no arguments.")
        is_edited = reason_code == "approved_with_edits"
        if is_edited and not (self._options.get("accepts_edits") and verdict == "sanitize" and named):
            raise ProtocolError("The reply has an edit that is incomplete or was not asked for.")

        arguments = self._arguments
        approval_id = named.id if named and (is_edited or reason_code == "approved") else None
        note = (text_of(reply, "reason") or "A reviewer changed the arguments.") if is_edited else None
        try:
            if verdict == "sanitize":
                arguments = (with_edits if is_edited else with_sanitized)(arguments, reply["arguments"])
            if approval_id and note and (on_edit := self._options.get("on_edit")):
                edit = Edit(approval_id, note, snapshot(arguments))
                yield Notify(functools.partial(on_edit, edit), "on_edit")
            # Lets a cancellation through.
            yield Pause(0)
            if self._deadline.seconds_left == 0:
                raise DeadlineError("The verdict came after the deadline.")
        except GeneratorExit:
            raise
        except BaseException as error:
            if approval_id:
                summary = "The agent gave up just before running it."
                if isinstance(error, UnusableEditError):
                    summary = f"It did not run. {error}"
                yield from self._approvals.report(approval_id, "failed", summary)
            raise
        return Permit(arguments, verdict, reason_code, approval_id, self._approvals, self._runner, note)

    def _abandoning(self, steps: Steps[T]) -> Steps[T]:
        """Withdraws a hold that its caller has walked away from. After a network error it stays."""
        try:
            return (yield from steps)
        except HoldpointError as error:
            if hold := self._hold:
                error.approval_id = error.approval_id or hold.id
                error.approval_url = error.approval_url or hold.url
                error.hold_reason = error.hold_reason or hold.reason or None
                if isinstance(error, DeadlineError) and self._options.get("withdraw_at_deadline", True):
                    yield from self._approvals.withdraw(hold.id)
            raise
        # Not SystemExit: a process that is being stopped may resume the hold after its restart.
        except (GeneratorExit, SystemExit):
            raise
        except BaseException:
            if self._hold:
                yield from self._approvals.withdraw(self._hold.id)
            raise
