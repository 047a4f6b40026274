import { Scissors } from "lucide-react";
import { useState, type ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import { JsonView } from "@/components/ui/json-view";
import { parseJson } from "@/lib/base/json/parse";
import { textOf } from "@/lib/engine/shown-args-fields";
import type { Part, ShownField } from "@/lib/engine/shown-args-schema";
import { isGap, shorten } from "@/lib/engine/shown-args-text";
import { describeGap } from "@/lib/features/approvals/wording";

const FOLDED_CHARACTERS = 400;
const FOLDED_LINES_PER_EDGE = 8;

export function FoldButton({
  open,
  onClick,
  children,
}: {
  open: boolean;
  onClick: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={open}
      className="link block py-1 font-sans text-xs"
      onClick={onClick}
    >
      {children}
    </button>
  );
}

function Stretch({ field, part, folded }: { field: ShownField; part: Part; folded: boolean }): ReactNode {
  if (isGap(part)) {
    return (
      <span className="my-1 block">
        <Badge tone={folded ? "accent" : "warn"} icon={folded ? undefined : Scissors}>
          {describeGap(field, part.left_out)} {folded ? "not shown" : "left out"}
        </Badge>
      </span>
    );
  }
  return part.matched ? (
    <strong title="The rule matched this" className="rounded-sm bg-warn-soft underline decoration-warn">
      <AgentText text={part.text} />
    </strong>
  ) : (
    <AgentText text={part.text} />
  );
}

/** A long value is folded to its start, its end and what the rule matched. */
export function FieldValue({ field }: { field: ShownField }): ReactNode {
  const [open, setOpen] = useState(false);
  const text = textOf(field);
  const short = shorten(field.parts, FOLDED_CHARACTERS, FOLDED_LINES_PER_EDGE);
  const folds = textOf({ ...field, parts: short }).length < text.length;
  if (!folds && !field.parts.some(isGap))
    return <JsonView value={field.type === "text" ? text : parseJson(text)} depth={1} />;

  const folded = folds && !open;
  return (
    <>
      {(folded ? short : field.parts).map((part, index) => (
        <Stretch key={index} {...{ field, part, folded }} />
      ))}
      {folds && (
        <FoldButton open={open} onClick={() => setOpen(!open)}>
          {open ? "Fold" : field.truncated ? "Show all that was kept" : "Show all"}
          {field.type === "json" && " (JSON)"}
        </FoldButton>
      )}
    </>
  );
}
