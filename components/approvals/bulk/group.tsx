import { Check, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api } from "@/components/data/api";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, Field, Input } from "@/components/ui/field";
import type { BulkResult } from "@/lib/approvals/bulk";
import type { Decision } from "../use-decision";
import type { Slot } from "../use-steady-queue";
import { Row } from "./row";

const MAX_AT_ONCE = 200;
const calls = (count: number): string => `${count} ${count === 1 ? "call" : "calls"}`;

export function Group({ name, slots }: { name: string; slots: Slot[] }): ReactNode {
  const [ticked, setTicked] = useState<string[]>([]);
  const [results, setResults] = useState(new Map<string, BulkResult>());
  // The ids are fixed when the dialog opens, so the count confirmed is the count sent.
  const [confirming, setConfirming] = useState<{ decision: Decision; ids: string[] }>();
  const open = slots.filter(({ departed }) => !departed).map(({ approval }) => approval.id);
  const ids = open.filter((id) => ticked.includes(id)).slice(0, MAX_AT_ONCE);
  const verb = confirming?.decision === "approved" ? "Approve" : "Reject";

  const send = async (reason: string): Promise<void> => {
    const { data } = await api.post<{ data: BulkResult[] }>("firewall/approvals/bulk", {
      ...confirming,
      reason,
    });
    setResults(new Map([...results, ...data.map((result) => [result.id, result] as const)]));
    setTicked([]);
  };
  return (
    <section aria-label={name} className="card">
      <div className="sticky top-0 z-10 flex flex-wrap items-center justify-between gap-x-4 gap-y-2 rounded-t-[11px] border-b bg-surface px-4 py-3 sm:px-5">
        <Checkbox
          checked={ids.length > 0 && ids.length === Math.min(open.length, MAX_AT_ONCE)}
          disabled={open.length === 0}
          onChange={({ target }) => setTicked(target.checked ? open.slice(0, MAX_AT_ONCE) : [])}
          label={
            <span className="font-medium">
              <AgentText text={name} />{" "}
              <span className="font-normal text-muted">· {calls(slots.length)}</span>
            </span>
          }
        />
        <div className="grid grid-cols-2 gap-2 tabular-nums max-sm:w-full sm:w-68">
          <Button disabled={ids.length === 0} onClick={() => setConfirming({ decision: "rejected", ids })}>
            <X /> Reject {ids.length || ""}
          </Button>
          <Button
            variant="primary"
            disabled={ids.length === 0}
            onClick={() => setConfirming({ decision: "approved", ids })}
          >
            <Check /> Approve {ids.length || ""}
          </Button>
        </div>
      </div>
      <ul className="divide-y">
        {slots.map((slot, index) => {
          const { id, held_because } = slot.approval;
          return (
            <Row
              key={id}
              slot={slot}
              explained={held_because !== slots[index - 1]?.approval.held_because}
              result={results.get(id)}
              ticked={ids.includes(id)}
              onTick={(tick) => setTicked(tick ? [...ticked, id] : ticked.filter((other) => other !== id))}
            />
          );
        })}
      </ul>
      {confirming && (
        <FormDialog
          title={`${verb} ${calls(confirming.ids.length)}?`}
          description="Only the ticked calls are decided, each on its own. Any that arrived since stay in the queue."
          submit={`${verb} ${calls(confirming.ids.length)}`}
          variant={confirming.decision === "approved" ? "primary" : "danger"}
          onSubmit={({ text }) => send(text("reason"))}
          onClose={() => setConfirming(undefined)}
        >
          <Field label="Reason (optional)">
            <Input name="reason" maxLength={2000} />
          </Field>
        </FormDialog>
      )}
    </section>
  );
}
