import { Timer } from "lucide-react";
import type { ReactNode } from "react";
import { TextField } from "@/components/form/fields";
import { NUMBER } from "@/components/form/formats";
import { AgentText } from "@/components/ui/agent-text";
import { DialogButton } from "@/components/ui/dialog-button";
import type { GrantTerms } from "@/lib/features/grants/create";
import { DecisionDialog } from "./decision-dialog";
import type { Deciding } from "./use-decision";

const USUAL_TERMS: GrantTerms = { minutes: 15, max_uses: 20 };

export function GrantButton({
  deciding: { approval, submit, busy, editing },
}: {
  deciding: Deciding;
}): ReactNode {
  const scope = approval.conversation_id ? "in this conversation" : "that name no conversation";
  const count = { type: "number", format: NUMBER, min: 1 };
  return (
    <DialogButton
      variant="ghost"
      className="col-span-2 max-sm:order-last"
      disabled={busy || editing.isOpen || !approval.grantable}
      dialog={(close) => (
        <DecisionDialog
          decision="approved"
          approvals={[approval]}
          title="Approve, and allow more for a while"
          description={
            <>
              This rule will not hold later <AgentText text={approval.tool_name} /> calls from the key{" "}
              {approval.key_name} {scope},{" "}
              <strong className="font-medium text-ink">
                whatever their arguments{approval.shown_context && " or context"}
              </strong>
              . Each is audited.
            </>
          }
          submit="Approve and grant"
          present={USUAL_TERMS}
          onClose={close}
          onSubmit={({ values }) => submit("approved", values)}
        >
          <div className="grid grid-cols-2 gap-3">
            <TextField {...count} name="minutes" label="Minutes" hint="Up to 480." max={480} required />
            <TextField
              {...count}
              name="max_uses"
              label="At most this many calls"
              hint="Empty for no limit."
              max={1_000_000}
            />
          </div>
        </DecisionDialog>
      )}
    >
      <Timer /> Allow more…
    </DialogButton>
  );
}
