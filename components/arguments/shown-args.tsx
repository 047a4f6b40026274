import { EyeOff } from "lucide-react";
import Link from "next/link";
import { memo, useMemo, useState, type ReactNode } from "react";
import { ruleAddress } from "@/components/data/addresses";
import { Badge } from "@/components/ui/badge";
import { Notice } from "@/components/ui/notice";
import { fieldsOf, isCut } from "@/lib/engine/shown-args-fields";
import type { ShownArg } from "@/lib/engine/shown-args-schema";
import type { ApprovalView } from "@/lib/features/approvals/view";
import { CUT_WARNING } from "@/lib/features/approvals/wording";
import { DrawnArgs } from "./drawn-args";
import { FieldRows } from "./field-rows";
import { recognise } from "./kinds/recognise";
import { FieldValue } from "./shown-field";

type Showing = Pick<ApprovalView, "tool_name" | "shown_args"> &
  Partial<Pick<ApprovalView, "source" | "shown_args_erased" | "policy_id" | "rule_id">>;

export function MaskedBadge({ shown }: { shown: ShownArg[] }): ReactNode {
  return (
    shown.some(({ masked }) => masked) && (
      <Badge tone="warn" icon={EyeOff}>
        Credentials masked
      </Badge>
    )
  );
}

export function Fields({ shown }: { shown: ShownArg[] }): ReactNode {
  const fields = useMemo(() => fieldsOf(shown), [shown]);
  const [first] = fields;
  return fields.length === 1 && first?.path === "$" ? (
    <FieldValue field={first} />
  ) : (
    <FieldRows fields={fields} />
  );
}

/** Not drawn again with each letter of a reason. */
const Arguments = memo(function Arguments({ tool, shown }: { tool: string; shown: ShownArg[] }): ReactNode {
  const [raw, setRaw] = useState(false);
  const layout = useMemo(() => recognise(tool, shown), [tool, shown]);
  return (
    <div role="group" aria-label="Arguments" className="relative">
      {layout && (
        // On the top edge, it costs no line and stays in place when pressed.
        <button
          type="button"
          aria-pressed={raw}
          onClick={() => setRaw(!raw)}
          className="absolute -top-2 right-2.5 z-1 h-5 rounded-md border border-edge bg-surface px-1.5 text-xs text-muted after:absolute after:-inset-3 hover:text-ink aria-pressed:border-solid aria-pressed:bg-solid aria-pressed:text-on-solid"
        >
          Raw
        </button>
      )}
      <div className="overflow-hidden rounded-lg border bg-sunken font-mono text-[13px]">
        {shown.some(({ masked }) => masked) && (
          <p className="px-3 pt-2 has-[+figure]:pb-2">
            <MaskedBadge shown={shown} />
          </p>
        )}
        {layout && !raw ? (
          <DrawnArgs layout={layout} />
        ) : (
          <div className="px-3 py-2.5">
            <Fields shown={shown} />
          </div>
        )}
        {!shown.some(({ path }) => path === "$") && (
          <p className="border-t px-3 py-1.5 font-sans text-xs text-muted">
            The rule shows only these; the call may have other arguments.
          </p>
        )}
      </div>
    </div>
  );
});

function whyNoArguments({ source, shown_args, shown_args_erased }: Showing): string {
  if (source === "lynx") return "The arguments stay with the agent, which sent only their hash.";
  if (shown_args_erased) return "What was shown of this call has since been erased.";
  if (shown_args) return "The call has none of the arguments that this rule shows.";
  return "This rule shows no arguments; only their hash is kept.";
}

/** A call's arguments, each drawn by its kind, under any warning about them. */
export function ShownArgs({ approval }: { approval: Showing }): ReactNode {
  const { shown_args: shown, policy_id = null, rule_id = null } = approval;
  if (!shown?.length) {
    return (
      <p className="rounded-lg border border-dashed border-edge px-3 py-2 text-[13px] text-muted">
        {whyNoArguments(approval)}{" "}
        {policy_id !== null && (
          <Link prefetch={false} href={ruleAddress(policy_id, rule_id)} className="link">
            Open the {rule_id === null ? "policy" : "rule"}
          </Link>
        )}
      </p>
    );
  }
  return (
    <>
      {isCut(shown) && <Notice tone="warn">{CUT_WARNING}</Notice>}
      <Arguments tool={approval.tool_name} shown={shown} />
    </>
  );
}
