"""Performs steps of table.ts with the Python SDK: `runner.py sync|async`."""

import asyncio
import json
import re
import sys

from holdpoint import Holdpoint, HoldpointError, Permit, call_options, refusal_text
from holdpoint._arguments import read_json, write_json


class OwnError(Exception):
    pass


def call(gate, task, arguments, run):
    match task.get("via"):
        case "submit":
            answer = gate.submit(task["tool"], arguments)
        case "claim":
            answer = gate.claim(task["approvalId"], task["tool"], arguments)
        case _:
            answer = gate.guard(task["tool"])(lambda **judged: run(judged))(**arguments)
    if isinstance(answer, Permit):
        answer.run(run)


async def call_async(gate, task, arguments, run):
    async def tool(**judged):
        run(judged)

    match task.get("via"):
        case "submit":
            answer = await gate.submit_async(task["tool"], arguments)
        case "claim":
            answer = await gate.claim_async(task["approvalId"], task["tool"], arguments)
        case _:
            answer = await gate.guard(task["tool"])(tool)(**arguments)
    if isinstance(answer, Permit):
        await answer.run_async(lambda judged: tool(**judged))


def perform(task):
    result = {"runs": [], "holds": [], "notes": []}

    def run(judged):
        result["runs"].append(write_json(judged))
        if task.get("throwIn") == "tool":
            raise OwnError(task["args"])

    def on_hold(hold):
        result["holds"].append(hold.id)
        if task.get("throwIn") == "onHold":
            raise OwnError

    def on_edit(edit):
        result["notes"].append(edit.note)
        if task.get("throwIn") == "onEdit":
            raise OwnError

    options = {re.sub("([A-Z])", r"_\1", name).lower(): value for name, value in task["options"].items()}
    resume = {"resume": task["approvalId"]} if "approvalId" in task and "via" not in task else {}
    try:
        given = Holdpoint(**options, on_hold=on_hold, on_edit=on_edit), task, read_json(task["args"]), run
        with call_options(**resume):
            asyncio.run(call_async(*given)) if sys.argv[1] == "async" else call(*given)
    except Exception as error:
        result["error"] = type(error).__name__
        result["refusal"] = refusal_text(error) if isinstance(error, HoldpointError) else repr(error)
    return result


for line in sys.stdin:
    print(json.dumps(perform(json.loads(line))), flush=True)
