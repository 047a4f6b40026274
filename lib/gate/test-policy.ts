import { compile } from "@/lib/engine/compile";
import { evaluate } from "@/lib/engine/evaluate";
import type { Call, Judgement } from "@/lib/engine/types";

const policy = compile({
  id: 0,
  name: "Test call",
  default_verdict: "pending_approval",
  show_args: ["$"],
  rules: [],
});

function holdTestCall(call: Call): Judgement {
  const judgement = evaluate(policy, call);
  if (judgement.verdict !== "pending_approval") return judgement;
  const hold = { ...judgement.hold, heldBecause: "Held because test calls are always held" };
  return { ...judgement, policy: null, reason: "test calls are always held", hold };
}

/** The console's test call is there to show a hold, so it is held, and may be edited, whatever the policy says. */
export function asTestCall(call: Call, byPolicy: Judgement): Judgement {
  const judgement = byPolicy.verdict === "pending_approval" ? byPolicy : holdTestCall(call);
  if (judgement.verdict !== "pending_approval") return judgement;
  return {
    ...judgement,
    hold: { ...judgement.hold, editableArgs: judgement.hold.editableArgs ?? ["$.sql"] },
  };
}
