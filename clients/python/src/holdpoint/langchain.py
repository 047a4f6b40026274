"""Guards LangChain tools, by waiting at a hold or by interrupting a LangGraph run."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any, TypeVar, Unpack

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool
from langgraph.func import task
from langgraph.prebuilt.tool_node import _get_all_injected_args
from langgraph.types import Command
from langgraph.types import interrupt as interrupt_graph
from pydantic import ValidationError

from ._errors import Hold, HoldpointError, PendingError, RequestError, UnreachableError, refusal_text
from ._gate import Holdpoint
from ._options import Options, merge
from ._permit import Permit

__all__ = ["guard_tools"]

Tool = TypeVar("Tool", bound=BaseTool)
Checkpointed = dict[str, Any] | None


def _could_be_the_models(value: object) -> bool:
    try:
        json.dumps(value)
    except TypeError:
        return False
    except (ValueError, RecursionError):
        pass
    return True


def _injected(tool: BaseTool, given: dict[str, Any]) -> dict[str, Any]:
    """The graph's state, and objects such as its store. A model can write any other injected argument."""
    hidden = given.keys() - tool._filter_injected_args(given).keys() - tool.args.keys()
    state = _get_all_injected_args(tool).state if hidden else {}
    return {name: given[name] for name in hidden if name in state or not _could_be_the_models(given[name])}


def _with_note(result: Any, note: str, call_id: str) -> Any:
    """Adds the note to the call's `ToolMessage`, which a tool may also return inside a `Command`."""
    if isinstance(result, ToolMessage) and result.tool_call_id == call_id:
        own = result.content
        content = f"{note}\n{own}" if isinstance(own, str) else [{"type": "text", "text": note}, *own]
        return result.model_copy(update={"content": content})
    if isinstance(result, Command):
        return replace(result, update=_with_note(result.update, note, call_id))
    if type(result) is list:
        return [_with_note(item, note, call_id) for item in result]
    if type(result) is dict:
        if result.get("tool_call_id") == call_id and isinstance(result.get("content"), str):
            return result | {"content": f"{note}\n{result['content']}"}
        return {name: _with_note(value, note, call_id) for name, value in result.items()}
    return result


class _ToolCall:
    def __init__(
        self, gate: Holdpoint, tool: BaseTool, given: Any, call_id: str | None, options: Options, waits: bool
    ) -> None:
        self._gate = gate
        self._name = tool.name
        self._call_id = call_id
        self._options = gate._options_for(call_id, options, waits=waits)
        self._arguments = given
        self._injected: dict[str, Any] = {}
        self._asked: Permit | Hold | HoldpointError | None = None
        if isinstance(given, dict):
            self._injected = _injected(tool, given)
            self._arguments = {name: value for name, value in given.items() if name not in self._injected}

    def input_from(self, judged: Any) -> Any:
        return judged | self._injected if self._injected else judged

    def result(self, permit: Permit, result: Any) -> Any:
        if not permit.edit_note:
            return result
        if self._call_id is not None:
            return _with_note(result, permit.edit_note, self._call_id)
        # With no id, the result is not for a model that we know of, so only text can take the note.
        return f"{permit.edit_note}\n{result}" if isinstance(result, str) else result

    def invalid(self, permit: Permit, error: ValidationError) -> ToolMessage | str:
        """LangGraph would tell the model that its own arguments were at fault."""
        if not permit.edit_note:
            raise error
        return self._error(f"{permit.edit_note}\nThe tool failed: {error}")

    def refusal(self, error: HoldpointError) -> ToolMessage | str:
        return self._error(refusal_text(error))

    def _error(self, text: str) -> ToolMessage | str:
        if self._call_id is None:
            return text
        return ToolMessage(text, tool_call_id=self._call_id, name=self._name, status="error")

    def wait(self) -> Permit:
        return self._gate.authorize(self._name, self._arguments, **self._options)

    async def wait_async(self) -> Permit:
        return await self._gate.authorize_async(self._name, self._arguments, **self._options)

    def interrupt(self) -> Permit:
        # A resumed node starts over. A task does not, so the hold's id comes back from the checkpoint.
        def holdpoint_ask() -> Checkpointed:
            try:
                return self._keep(self._gate.submit(self._name, self._arguments, **self._options))
            except HoldpointError as error:
                return self._keep(error)

        answer = self._recall(task(holdpoint_ask)().result())
        answer = answer or self._gate.submit(self._name, self._arguments, **self._options)
        while isinstance(answer, Hold):
            self._stop_at(answer)
            with suppress(PendingError, UnreachableError):
                answer = self._gate.claim(answer.id, self._name, self._arguments, **self._options)
        return answer

    async def interrupt_async(self) -> Permit:
        async def holdpoint_ask() -> Checkpointed:
            try:
                return self._keep(await self._gate.submit_async(self._name, self._arguments, **self._options))
            except HoldpointError as error:
                return self._keep(error)

        answer = self._recall(await task(holdpoint_ask)())  # type: ignore[arg-type, unused-ignore]
        answer = answer or await self._gate.submit_async(self._name, self._arguments, **self._options)
        while isinstance(answer, Hold):
            self._stop_at(answer)
            with suppress(PendingError, UnreachableError):
                answer = await self._gate.claim_async(answer.id, self._name, self._arguments, **self._options)
        return answer

    def _keep(self, answer: Permit | Hold | HoldpointError) -> Checkpointed:
        """A permit is never checkpointed: a node that runs again is judged again."""
        self._asked = answer
        return {"call_id": self._call_id, "hold": asdict(answer)} if isinstance(answer, Hold) else None

    def _recall(self, kept: Checkpointed) -> Permit | Hold | None:
        if isinstance(self._asked, HoldpointError):
            raise self._asked
        # The parallel calls of one node can start in another order, and so be given each other's results.
        is_mine = kept is not None and kept["call_id"] == self._call_id
        return self._asked or (Hold(**kept["hold"]) if kept and is_mine else None)

    def _stop_at(self, hold: Hold) -> None:
        """What the run is resumed with is ignored: only the server says whether the call may run."""
        interrupt_graph({"approval_id": hold.id, "url": hold.url, "reason": hold.reason, "tool": self._name})


def _guard_tool(gate: Holdpoint, tool: Tool, interrupt: bool, options: Options) -> Tool:
    if not isinstance(tool, BaseTool):
        raise RequestError(f"A {type(tool).__name__} is not a LangChain tool, so it cannot be guarded.")

    def run(tool_input: Any, *args: Any, **kwargs: Any) -> Any:
        call = _ToolCall(gate, tool, tool_input, kwargs.get("tool_call_id"), options, waits=not interrupt)
        try:
            permit = call.interrupt() if interrupt else call.wait()
        except HoldpointError as error:
            return call.refusal(error)
        try:
            result = permit.run(lambda judged: tool.run(call.input_from(judged), *args, **kwargs))
        except ValidationError as error:
            return call.invalid(permit, error)
        return call.result(permit, result)

    async def arun(tool_input: Any, *args: Any, **kwargs: Any) -> Any:
        call = _ToolCall(gate, tool, tool_input, kwargs.get("tool_call_id"), options, waits=not interrupt)
        try:
            permit = await (call.interrupt_async() if interrupt else call.wait_async())
        except HoldpointError as error:
            return call.refusal(error)
        try:
            result = await permit.run_async(
                lambda judged: tool.arun(call.input_from(judged), *args, **kwargs)
            )
        except ValidationError as error:
            return call.invalid(permit, error)
        return call.result(permit, result)

    # A copy keeps the class and function from which LangGraph reads what to inject.
    return tool.model_copy(update={"run": run, "arun": arun})


def guard_tools(
    gate: Holdpoint, tools: Iterable[Tool], *, interrupt: bool = False, **options: Unpack[Options]
) -> list[Tool]:
    """Guarded copies of the tools. A refused call's result is a sentence saying why.

    With `interrupt`, a hold stops the LangGraph run, which any process can resume after the decision.
    """
    return [_guard_tool(gate, tool, interrupt, merge(options)) for tool in tools]
