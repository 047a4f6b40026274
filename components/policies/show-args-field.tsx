import { useState, type ReactNode } from "react";
import { useField } from "@/components/form/context";
import { FieldNotes } from "@/components/form/field-notes";
import { Checkbox } from "@/components/ui/field";

/** One box for the list `show_args`. Paths that were set through the API come back if it is ticked again. */
export function ShowArgsField({ hint }: { hint?: string }): ReactNode {
  const { value, set } = useField<string[]>("show_args");
  const [hidden, setHidden] = useState(["$"]);
  const shown = value.length > 0;
  const toggle = (): void => {
    if (shown) setHidden(value);
    set(shown ? [] : hidden);
  };
  return (
    <div className="space-y-1.5">
      <Checkbox
        name="show_args"
        label="Show arguments to reviewers"
        hint={hint}
        checked={shown}
        onChange={toggle}
      />
      <FieldNotes name="show_args" />
    </div>
  );
}
