import { EyeOff, Scissors } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ruleAddress } from "@/components/shell/addresses";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { JsonRows, JsonView } from "@/components/ui/json-view";
import type { ApprovalView } from "@/lib/approvals/view";
import { parseJson } from "@/lib/json/parse";

type Shown = NonNullable<ApprovalView["shown_args"]>[number];

function Value({ shown: { json, masked, truncated }, depth }: { shown: Shown; depth: number }): ReactNode {
  return (
    <>
      {/* A cut value is no longer JSON. */}
      {truncated ? <AgentText text={json} /> : <JsonView value={parseJson(json)} depth={depth} />}
      {(masked || truncated) && (
        <div className="mt-1.5 flex flex-wrap gap-1.5">
          {masked && (
            <Badge tone="warn" icon={EyeOff}>
              Credentials masked
            </Badge>
          )}
          {truncated && (
            <Badge tone="warn" icon={Scissors}>
              Cut short: the call has more
            </Badge>
          )}
        </div>
      )}
    </>
  );
}

function whyNoArguments({ source, shown_args, shown_args_erased }: ApprovalView): string {
  if (source === "lynx") return "The arguments stay with the agent, which sent only their hash.";
  if (shown_args_erased) return "The arguments were shown, and have since been erased.";
  if (shown_args) return "The call has none of the arguments that this rule shows.";
  return "This rule shows no arguments; only their hash is kept.";
}

export function ShownArgs({ approval }: { approval: ApprovalView }): ReactNode {
  const { shown_args: shown, policy_id, rule_id } = approval;
  const ruleLink = policy_id !== null && (
    <Link prefetch={false} href={ruleAddress(policy_id, rule_id)} className="link">
      Open the {rule_id === null ? "policy" : "rule"}
    </Link>
  );
  if (!shown?.length) {
    return (
      <p className="rounded-lg border border-dashed border-edge px-3 py-2 text-[13px] text-muted">
        {whyNoArguments(approval)} {ruleLink}
      </p>
    );
  }

  const whole = shown.find(({ path }) => path === "$");
  return (
    <div
      role="group"
      aria-label="Arguments"
      className="overflow-hidden rounded-lg bg-sunken px-3 py-2.5 font-mono text-[13px]"
    >
      {whole && shown.length === 1 ? (
        <Value shown={whole} depth={0} />
      ) : (
        <JsonRows rows={shown.map((each) => [each.path, <Value key={each.path} shown={each} depth={1} />])} />
      )}
      {!whole && (
        <p className="mt-2 font-sans text-xs text-muted">
          The rule shows only these; the call may have other arguments.
        </p>
      )}
    </div>
  );
}
