import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { RuleView } from "@/lib/policies/view";
import { FieldChanges } from "../changes";
import { definitionOf, differing } from "./draft";

interface ConflictProps {
  opened: RuleView;
  latest: RuleView;
  onKeep: () => void;
  onDiscard: () => void;
}

export function Conflict({ opened, latest, onKeep, onDiscard }: ConflictProps): ReactNode {
  const [before, after] = [definitionOf(opened), definitionOf(latest)];
  return (
    <div role="alert" className="flex flex-col gap-3 rounded-lg border border-warn/40 p-3">
      <p>
        <strong className="font-semibold text-warn">
          Not saved: someone else changed this rule while you were editing.
        </strong>{" "}
        Your draft is still here. They changed:
      </p>
      <FieldChanges before={differing(before, after)} after={differing(after, before)} />
      <div className="flex flex-wrap gap-2">
        <Button size="small" onClick={onKeep}>
          Put my edits on top
        </Button>
        <Button size="small" variant="ghost" onClick={onDiscard}>
          Discard my edits
        </Button>
      </div>
    </div>
  );
}
