import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { ApprovalView } from "@/lib/features/approvals/view";
import type { Slot } from "../use-steady-queue";
import { Group } from "./group";

type Grouping = (approval: ApprovalView) => { id: string; name: string };

export const GROUPINGS: Record<string, Grouping> = {
  // Two agents may both call a run "1".
  run: ({ key_id, key_name, agent_run_id: run }) => ({
    id: `run ${key_id} ${run}`,
    name: `${run ? `Run ${run}` : "No run"} · ${key_name}`,
  }),
  rule: ({ rule_id, rule_label }) => ({
    id: `rule ${rule_id}`,
    name: rule_label ? `Rule “${rule_label}”` : "No rule",
  }),
  key: ({ key_id, key_name }) => ({ id: `key ${key_id}`, name: `Key ${key_name}` }),
};

interface GroupsProps {
  slots: Slot[];
  grouping: Grouping;
  /** Changes when the decided rows are cleared. */
  round: number;
}

/** A new hold would push other groups down under the pointer, so it waits until the reviewer asks for it. */
export function Groups({ slots, grouping, round }: GroupsProps): ReactNode {
  const all = { round, count: slots.length };
  const [shown, setShown] = useState(all);
  if (shown.round !== round) setShown(all);
  const waiting = slots.slice(shown.count).filter(({ departed }) => !departed).length;
  const groups = new Map<string, { name: string; slots: Slot[] }>();
  for (const slot of slots.slice(0, shown.count)) {
    const { id, name } = grouping(slot.approval);
    if (!groups.get(id)?.slots.push(slot)) groups.set(id, { name, slots: [slot] });
  }
  return (
    <>
      <div className="flex h-9 items-center justify-between gap-3 text-[13px] text-muted">
        Tick the calls that you have read.
        {waiting > 0 && (
          <Button size="small" onClick={() => setShown(all)}>
            Show {waiting} more
          </Button>
        )}
      </div>
      {[...groups].map(([id, group]) => (
        <Group key={id} id={id} {...group} />
      ))}
    </>
  );
}
