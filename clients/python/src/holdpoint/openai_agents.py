"""Guards function tools of the OpenAI Agents SDK, by waiting at a hold or by interrupting the run."""

import copy
import json
from collections.abc import Iterable, Mapping, MutableMapping
from typing import Any, Unpack

from agents import FunctionTool, ItemHelpers, RunState, ToolOutputText

from ._arguments import write_json
from ._errors import Hold, HoldpointError, PendingError, RequestError, refusal_text
from ._gate import Holdpoint
from ._options import Options, merge
from ._permit import Permit

__all__ = ["guard_tools", "mark_decided"]

MAX_UNUSED_ANSWERS = 1000


class _Waiting:
    waits = True

    def __init__(self, gate: Holdpoint, name: str, options: Options) -> None:
        self._gate = gate
        self._name = name
        self._options = options

    def _options_for(self, call_id: str) -> Options:
        return self._gate._options_for(call_id, self._options, waits=self.waits)

    async def permit(self, call_id: str, text: str) -> Permit:
        # The model's JSON text is judged and passed on as text, so nothing is lost in between.
        return await self._gate.authorize_async(self._name, text or "{}", **self._options_for(call_id))


class _Interrupting(_Waiting):
    waits = False

    def __init__(self, gate: Holdpoint, name: str, options: Options, holds: MutableMapping[str, str]) -> None:
        super().__init__(gate, name, options)
        self._holds = holds
        # Kept from `needs_approval` until the call runs, so that rolling limits count it once.
        self._answers: dict[str, tuple[str, Permit | HoldpointError]] = {}

    async def needs_approval(self, _context: object, arguments: Any, call_id: str) -> bool:
        if call_id in self._holds:
            return True
        answer: Permit | Hold | HoldpointError
        try:
            answer = await self._gate.submit_async(self._name, arguments, **self._options_for(call_id))
        except HoldpointError as error:
            answer = error
        if isinstance(answer, Hold):
            self._holds[call_id] = answer.id
            return True
        self._answers[call_id] = json.dumps(arguments), answer
        # A guardrail can stop a call between the two.
        if len(self._answers) > MAX_UNUSED_ANSWERS:
            del self._answers[next(iter(self._answers))]
        return False

    async def permit(self, call_id: str, text: str) -> Permit:
        asked_about, kept = self._answers.pop(call_id, (None, None))
        try:
            # As the Agents SDK reads it for `needs_approval`, and for the tool.
            arguments = json.loads(text or "{}")
        except ValueError:
            raise RequestError("The arguments are not JSON.") from None
        options = self._options_for(call_id)
        answer: Permit | Hold | HoldpointError
        if kept and asked_about == json.dumps(arguments):
            answer = kept
        elif approval_id := self._holds.get(call_id):
            answer = await self._gate.claim_async(approval_id, self._name, arguments, **options)
        else:
            answer = await self._gate.submit_async(self._name, arguments, **options)
        if isinstance(answer, Hold):
            self._holds[call_id] = answer.id
            raise PendingError(answer)
        if isinstance(answer, HoldpointError):
            raise answer
        return answer


def _with_note(result: Any, note: str) -> Any:
    """The Agents SDK sends the model text, images and files as they are, and any other result as `str`."""
    items = list(result) if isinstance(result, list | tuple) else [result]
    if items and all(map(ItemHelpers._maybe_get_output_as_structured_function_output, items)):
        return [ToolOutputText(text=note), *items]
    return f"{note}\n{result}"


def _guard_tool(
    gate: Holdpoint, tool: FunctionTool, holds: MutableMapping[str, str] | None, options: Options
) -> FunctionTool:
    if not isinstance(tool, FunctionTool):
        raise RequestError(f"A {type(tool).__name__} is not a function tool, so it cannot be guarded.")
    name = getattr(tool, "qualified_name", tool.name)
    guarded = copy.copy(tool)
    asker = _Waiting(gate, name, options)
    if holds is not None:
        if tool.needs_approval:
            raise RequestError(f'The tool "{name}" has its own needs_approval, which holds would replace.')
        asker = interrupting = _Interrupting(gate, name, options, holds)
        guarded.needs_approval = interrupting.needs_approval

    async def invoke(context: Any, text: str) -> Any:
        try:
            permit = await asker.permit(context.tool_call_id, text)
        except HoldpointError as error:
            return refusal_text(error)
        result = await permit.run_async(
            lambda judged: tool.on_invoke_tool(
                context, judged if isinstance(judged, str) else write_json(judged)
            )
        )
        return _with_note(result, permit.edit_note) if permit.edit_note else result

    guarded.on_invoke_tool = invoke
    return guarded


def guard_tools(
    gate: Holdpoint,
    tools: Iterable[FunctionTool],
    *,
    holds: MutableMapping[str, str] | None = None,
    **options: Unpack[Options],
) -> list[FunctionTool]:
    """Guarded copies of the tools. A refused call's result is a sentence saying why.

    With `holds`, a hold interrupts the run, and its approval's id is put there under the model's call id.
    Store that mapping with the run's state, and pass it again, to `mark_decided` too, when you resume.
    """
    return [_guard_tool(gate, tool, holds, merge(options)) for tool in tools]


async def mark_decided(gate: Holdpoint, state: RunState[Any, Any], holds: Mapping[str, str]) -> None:
    """Lets the run go on past each hold that has ended. Its tool then runs only if the claim succeeds."""
    for interruption in state.get_interruptions():
        approval_id = holds.get(interruption.call_id or "")
        if approval_id and not await gate.is_pending_async(approval_id):
            state.approve(interruption)
