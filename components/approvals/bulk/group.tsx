import { Check, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api } from "@/components/data/api";
import { TextField } from "@/components/form/fields";
import { useKept } from "@/components/form/use-kept";
import { AgentText } from "@/components/ui/agent-text";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/field";
import type { BulkResult } from "@/lib/features/approvals/bulk";
import { DecisionDialog } from "../decision-dialog";
import { useHasUnsentEdits } from "../edits/use-edits";
import { useProseGuard } from "../intent";
import type { Decision } from "../use-decision";
import type { Slot } from "../use-steady-queue";
import { VERBS } from "../wording";
import { Row } from "./row";

const MAX_AT_ONCE = 200;
const NO_REASON = { reason: "" };
const calls = (count: number): string => `${count} ${count === 1 ? "call" : "calls"}`;

export function Group({ id: groupId, name, slots }: { id: string; name: string; slots: Slot[] }): ReactNode {
  const [ticked, changeTicked] = useKept<string[]>(`ticks:${groupId}`, []);
  const setTicked = (ids: string[]): void => changeTicked(() => ids);
  const proseGuard = useProseGuard();
  const [results, setResults] = useState(new Map<string, BulkResult>());
  // The ids are fixed when the dialog opens, so the count confirmed is the count sent.
  const [confirming, setConfirming] = useState<{ decision: Decision; ids: string[] }>();
  const open = slots.filter(({ departed }) => !departed).map(({ approval }) => approval.id);
  const ids = open.filter((id) => ticked.includes(id)).slice(0, MAX_AT_ONCE);
  const hasUnsentEdits = useHasUnsentEdits();
  const approvable = ids.filter((id) => !hasUnsentEdits(id));
  const action = confirming ? `${VERBS[confirming.decision]} ${calls(confirming.ids.length)}` : "";

  const send = async (reason: string): Promise<void> => {
    const { data } = await api.post<{ data: BulkResult[] }>("firewall/approvals/bulk?brief=true", {
      ...confirming,
      reason,
    });
    setResults(new Map([...results, ...data.map((result) => [result.id, result] as const)]));
    setTicked([]);
  };
  return (
    <section aria-label={name} className="card" {...proseGuard}>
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
            disabled={approvable.length === 0}
            onClick={() => setConfirming({ decision: "approved", ids: approvable })}
          >
            <Check /> Approve {approvable.length || ""}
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
              onTick={(tick) => setTicked(tick ? [...ids, id] : ids.filter((other) => other !== id))}
            />
          );
        })}
      </ul>
      {confirming && (
        <DecisionDialog
          decision={confirming.decision}
          approvals={slots.map(({ approval }) => approval).filter(({ id }) => confirming.ids.includes(id))}
          title={`${action}?`}
          description="Only these calls are decided, each on its own. Any that arrived since stay in the queue."
          submit={action}
          present={NO_REASON}
          draftId={`reason:${confirming.decision}:${confirming.ids.join()}`}
          onSubmit={({ values }) => send(values.reason)}
          onClose={() => setConfirming(undefined)}
        >
          <TextField name="reason" label="Reason (optional)" maxLength={2000} />
        </DecisionDialog>
      )}
    </section>
  );
}
