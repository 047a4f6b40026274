"""A reviewer's edits in Python's own types, and in LangChain's results."""

import asyncio
import json
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated
from uuid import UUID

import pytest
from langchain_core.messages import ToolMessage
from langchain_core.tools import InjectedToolCallId, tool
from langgraph.prebuilt import InjectedState
from langgraph.types import Command
from pydantic import BaseModel, Field
from test_guard import APPROVED, HELD, Colour, Mail, Point, scripted

from holdpoint import ProtocolError, UnusableEditError
from holdpoint.langchain import guard_tools

NOTE = "A reviewer changed it."


@dataclass
class Line:
    count: int


class Refund(BaseModel):
    amount: int = Field(le=100)
    note: str = ""


def editing(**arguments):
    claimed = {"verdict": "sanitize", "reason_code": "approved_with_edits", "approval_id": "a1"}
    return scripted(HELD, APPROVED, claimed | {"reason": NOTE, "arguments": arguments})


@pytest.mark.parametrize(
    ("own", "edited", "expected"),
    [
        (250, 50, 50),
        (250, 49.5, 49.5),
        (2.5, 2, 2.0),
        (Decimal("19.99"), 5, Decimal(5)),
        (Decimal("19.99"), 0.1, Decimal("0.1")),
        (True, False, False),
        (date(2020, 1, 2), "2021-03-04", date(2021, 3, 4)),
        (datetime(2020, 1, 2, tzinfo=UTC), "2020-01-03T09:00Z", datetime(2020, 1, 3, 9, tzinfo=UTC)),
        (UUID(int=1), str(UUID(int=2)), UUID(int=2)),
        (Path("a"), "b/c", Path("b/c")),
        ((Path("a"),), ["a", "b"], (Path("a"), Path("b"))),
        (Point(1, 2), [1, 3], Point(1, 3)),
        (Mail("a", date(2020, 1, 2)), {"to": "b", "on": "2020-01-03"}, Mail("b", date(2020, 1, 3))),
        (Refund(amount=90), {"amount": 50, "note": ""}, Refund(amount=50)),
    ],
    ids=ascii,
)
def test_an_edited_value_keeps_the_type_of_the_one_it_replaces(own, edited, expected):
    gate, _ = editing(value=edited)
    ran = gate.guard("t")(lambda value: value)(own)
    assert (type(ran), repr(ran)) == (type(expected), repr(expected))


@pytest.mark.parametrize(
    ("own", "edited", "problem"),
    [
        (Colour.RED, "green", "a valid Colour"),
        (date(2020, 1, 2), "tomorrow", "a valid date"),
        (datetime(2020, 1, 2, tzinfo=UTC), "2020-01-03 09:00", "with its zone"),
        (2.5, 2**53 + 1, "more digits"),
        (Point(1, 2), [1], "2 items"),
        (Line(2), {"count": 1.5}, "value.count must be a whole number"),
        (Line(2), {"other": 1}, "fields of a Line"),
        (Refund(amount=90), {"amount": 500, "note": ""}, "a valid Refund"),
    ],
    ids=ascii,
)
def test_an_edit_that_does_not_fit_is_reported_and_runs_nothing(own, edited, problem):
    gate, requests = editing(value=edited)
    with pytest.raises(UnusableEditError, match=problem):
        gate.guard("t")(lambda value: pytest.fail("It ran."))(own)
    assert json.loads(requests[-1].content)["summary"].startswith("It did not run.")


def test_a_parameter_annotated_int_takes_no_fraction():
    def pay(amount: int):
        pytest.fail("It ran.")

    with pytest.raises(UnusableEditError, match="whole number"):
        editing(amount=49.5)[0].guard("t")(pay)(250)


def test_an_edited_default_counts_as_set():
    gate, _ = editing(value={"amount": 90, "note": "why"})
    ran = gate.guard("t")(lambda value: value)(Refund(amount=90))
    assert ran.model_dump(exclude_unset=True) == {"amount": 90, "note": "why"}


def test_an_edit_that_was_not_asked_for_is_refused():
    with pytest.raises(ProtocolError):
        editing(amount=50)[0].authorize("t", {"amount": 250})


@tool
def pay(
    amount: Annotated[int, Field(le=300)],
    state: Annotated[dict, InjectedState],
    call_id: Annotated[str, InjectedToolCallId],
    form: str = "text",
):
    """Pays."""
    text = f"paid {amount} for {state['user']}"
    if form == "command":
        return Command(update={"messages": [ToolMessage(text, tool_call_id=call_id)]})
    return [{"type": "text", "text": text}] if form == "blocks" else text


def call_pay(amount, is_async=False, **more):
    [guarded] = guard_tools(editing(amount=amount, **more)[0], [pay])
    args = {"amount": 250, "state": {"user": "u"}, **more}
    call = {"type": "tool_call", "id": "call-1", "name": "pay", "args": args}
    return asyncio.run(guarded.ainvoke(call)) if is_async else guarded.invoke(call)


@pytest.mark.parametrize("is_async", [False, True])
def test_a_langchain_result_tells_of_the_edit(is_async):
    told = f"{NOTE}\npaid 50 for u"
    assert call_pay(50, is_async).content == told
    assert call_pay(50, is_async, form="command").update["messages"][0].content == told
    assert [block["text"] for block in call_pay(50, is_async, form="blocks").content] == told.split("\n")
    invalid = call_pay(500, is_async)
    assert invalid.status == "error"
    assert invalid.content.startswith(f"{NOTE}\nThe tool failed")
