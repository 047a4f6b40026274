import { useState, type ReactNode } from "react";
import { ruleName } from "@/components/ui/api-wording";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Select } from "@/components/ui/field";
import { indexOfPlace, PositionOptions } from "./position-options";
import type { ListedRule } from "./rule-summary";

interface MoveProps {
  rule: ListedRule;
  rules: ListedRule[];
  onMove: (index: number) => void;
  onClose: () => void;
}

export function MoveDialog({ rule, rules, onMove, onClose }: MoveProps): ReactNode {
  const others = rules.filter(({ id }) => id !== rule.id);
  const [chosen, setChosen] = useState("");
  const wanted = indexOfPlace(others, chosen);
  const index = wanted < 0 ? rules.indexOf(rule) : wanted;
  return (
    <Dialog title={`Move ${ruleName(rule.label)}`} onClose={onClose}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          onMove(index);
          onClose();
        }}
      >
        <Field label="Position" hint={`It is now at ${rules.indexOf(rule) + 1} of ${rules.length}.`}>
          <Select value={others[index]?.id ?? "last"} onChange={({ target }) => setChosen(target.value)}>
            <PositionOptions others={others} />
          </Select>
        </Field>
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary">
            Move
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
