import { Scissors } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { JsonText, JsonView } from "@/components/ui/json-view";
import { parseJson } from "@/lib/base/json/parse";
import { textOf } from "@/lib/engine/shown-args-fields";
import type { Part, ShownField } from "@/lib/engine/shown-args-schema";
import { isGap, shorten } from "@/lib/engine/shown-args-text";
import { describeGap } from "@/lib/features/approvals/wording";
import { MarkedText } from "./marked-text";
import { marksWithin, matchesIn, type Mark } from "./marks";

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

interface StretchesProps {
  type: ShownField["type"];
  parts: Part[];
  /** Counted from the start of the whole text. */
  marks: Mark[];
  /** The gaps can be opened. */
  folded: boolean;
  isCode?: boolean;
}

export function Stretches({ type, parts, marks, folded, isCode }: StretchesProps): ReactNode {
  const drawn: ReactNode[] = [];
  let start = 0;
  for (const part of parts) {
    drawn.push(
      isGap(part) ? (
        <span key={drawn.length} className="my-1 block">
          <Badge tone={folded ? "accent" : "warn"} icon={folded ? undefined : Scissors}>
            {describeGap({ type }, part.left_out)} {folded ? "not shown" : "left out"}
          </Badge>
        </span>
      ) : (
        <MarkedText
          key={drawn.length}
          text={part.text}
          isCode={isCode}
          marks={[...matchesIn([part]), ...marksWithin(marks, start, part.text.length)]}
        />
      ),
    );
    start += isGap(part) ? (part.left_out ?? 0) : part.text.length;
  }
  return drawn;
}

/** Null if the value is short. */
function foldedParts(field: ShownField): Part[] | null {
  const parts = shorten(field.parts, FOLDED_CHARACTERS, FOLDED_LINES_PER_EDGE);
  return textOf({ ...field, parts }).length < textOf(field).length ? parts : null;
}

/** A long value is folded to its start, its end and what the rule matched. */
export function FoldedText({
  field,
  marks = [],
  isCode,
}: {
  field: ShownField;
  marks?: Mark[];
  isCode?: boolean;
}): ReactNode {
  const [open, setOpen] = useState(false);
  const short = foldedParts(field);
  const folded = short !== null && !open;
  return (
    <>
      <Stretches type={field.type} parts={folded ? short : field.parts} {...{ marks, folded, isCode }} />
      {short && (
        <FoldButton open={open} onClick={() => setOpen(!open)}>
          {open ? "Fold" : field.truncated ? "Show all that was kept" : "Show all"}
          {field.type === "json" && " (JSON)"}
        </FoldButton>
      )}
    </>
  );
}

export function FieldValue({ field }: { field: ShownField }): ReactNode {
  const text = textOf(field);
  if (field.parts.some(isGap) || foldedParts(field)) return <FoldedText field={field} />;
  if (field.type !== "text") return <JsonView value={parseJson(text)} depth={1} />;
  return (
    <JsonText text={text}>
      <MarkedText text={text} marks={matchesIn(field.parts)} />
    </JsonText>
  );
}
