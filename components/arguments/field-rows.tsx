import { useState, type ReactNode } from "react";
import { JsonRows } from "@/components/ui/json-view";
import type { ShownField } from "@/lib/engine/shown-args-schema";
import { FieldValue, FoldButton } from "./shown-field";

/** With more fields than this, those in the middle are folded unless the rule matched them. */
const MANY_FIELDS = 60;
const FIELDS_PER_EDGE = 12;

type Row = [name: string, value: ReactNode];

export const nameOf = ({ path }: { path: string }): string =>
  path === "$" ? "…" : path.replace(/^\$\.?/, "");

export function FieldRows({ fields, above = [] }: { fields: ShownField[]; above?: Row[] }): ReactNode {
  const [open, setOpen] = useState(false);
  const stays = (field: ShownField, index: number): boolean =>
    field.matched || field.type === "members" || Math.min(index, fields.length - 1 - index) < FIELDS_PER_EDGE;
  const folded = fields.length > MANY_FIELDS ? fields.filter(stays) : fields;
  const hidden = fields.length - folded.length;
  const rows = (open ? fields : folded).map((field): Row => [
    nameOf(field),
    <FieldValue key={field.path} field={field} />,
  ]);
  return (
    <>
      {hidden > 0 && (
        <FoldButton open={open} onClick={() => setOpen(!open)}>
          {open ? "Fold the fields" : `${hidden} fields in the middle are folded. Show them`}
        </FoldButton>
      )}
      <JsonRows rows={[...above, ...rows]} />
    </>
  );
}
