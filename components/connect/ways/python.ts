import type { Snippet } from "./snippet";

export const python: Snippet = {
  id: "python",
  label: "Python",
  steps: [
    {
      text: "Ask before each tool call, with the standard library alone. Any error or refusal raises.",
      code: ({ url }) => `import json, os, urllib.request, uuid

def send(path, body=None, headers={}):
    headers = {"Authorization": "Bearer " + os.environ["HOLDPOINT_KEY"], **headers}
    request = urllib.request.Request("${url}/api/v1/firewall/" + path, body, headers)
    with urllib.request.urlopen(request, timeout=40) as reply:
        return json.load(reply)

def authorize(tool, arguments):
    call = json.dumps({"tool_name": tool, "arguments": arguments, "call_id": str(uuid.uuid4())}).encode()
    reply = send("evaluate", call)
    while reply["verdict"] == "pending_approval":
        approval = reply["approval_id"]
        print("Approve at", reply["approval_url"])
        while (state := send(f"approvals/{approval}?wait=25")["state"]) == "pending":
            pass
        if state != "approved":
            raise PermissionError(f"the call was {state}")
        reply = send("evaluate", call, {"X-OrcaRouter-Firewall-Approval": approval})
    if reply["verdict"] not in ("allow", "audit", "sanitize"):
        raise PermissionError(reply["reason"])
    return reply.get("arguments", json.loads(call)["arguments"])

print("Running", authorize("db.write", {"connection": "prod"}))`,
    },
  ],
};
