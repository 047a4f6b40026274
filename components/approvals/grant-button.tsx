import { Timer } from "lucide-react";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { FormDialog } from "@/components/ui/dialog";
import { DialogButton } from "@/components/ui/dialog-button";
import { Field, Input } from "@/components/ui/field";
import type { Deciding } from "./use-decision";

export function GrantButton({ deciding: { approval, decide, busy } }: { deciding: Deciding }): ReactNode {
  const scope = approval.conversation_id ? "in this conversation" : "that name no conversation";
  return (
    <DialogButton
      variant="ghost"
      className="col-span-2 max-sm:order-last"
      disabled={busy || !approval.grantable}
      dialog={(close) => (
        <FormDialog
          title="Approve, and allow more for a while"
          description={
            <>
              This rule will not hold later <AgentText text={approval.tool_name} /> calls from the key{" "}
              {approval.key_name} {scope},{" "}
              <strong className="font-medium text-ink">whatever their arguments</strong>. Each is audited.
            </>
          }
          submit="Approve and grant"
          onClose={close}
          onSubmit={async ({ text }) =>
            decide("approved", { minutes: Number(text("minutes")), max_uses: Number(text("uses")) || null })
          }
        >
          <div className="grid grid-cols-2 gap-3">
            <Field label="Minutes" hint="Up to 480.">
              <Input name="minutes" type="number" min={1} max={480} defaultValue={15} required />
            </Field>
            <Field label="At most this many calls" hint="Empty for no limit.">
              <Input name="uses" type="number" min={1} max={1_000_000} defaultValue={20} />
            </Field>
          </div>
        </FormDialog>
      )}
    >
      <Timer /> Allow more…
    </DialogButton>
  );
}
