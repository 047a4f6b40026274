import clsx from "clsx";
import type { ReactNode } from "react";
import { Stretches } from "../shown-field";
import { foldLine, type Fold } from "./fold";
import { isChange, type Line } from "./lines";

const LOOKS: Record<Line["kind"], { row?: string; sign?: string; color?: string; tag?: "ins" | "del" }> = {
  same: {},
  removed: { row: "bg-bad-soft", sign: "−", color: "text-bad", tag: "del" },
  added: { row: "bg-good-soft", sign: "+", color: "text-good", tag: "ins" },
  heading: { row: "bg-sunken font-semibold" },
  note: { row: "text-muted" },
  stray: { row: "bg-warn-soft", sign: "?", color: "text-warn" },
};

function LineRow({ line, folded }: { line: Line; folded: boolean }): ReactNode {
  const { row, sign, color, tag: Text = "span" } = LOOKS[line.kind];
  return (
    <div data-line={line.kind} className={clsx("flex min-h-lh overflow-clip pr-2", row)}>
      <span className={clsx("w-5 shrink-0 text-center font-semibold select-none", color)}>{sign}</span>
      <Text className="min-w-0 no-underline">
        <Stretches type="text" parts={folded ? foldLine(line) : [line]} marks={line.marks} folded isCode />
        {line.text === "" && isChange(line) && (
          <span title="A line break" className="text-muted select-none">
            ¶
          </span>
        )}
      </Text>
    </div>
  );
}

function describeFold({ lines, changed, headings }: Fold): string {
  const unit = lines === 1 ? "line" : "lines";
  const count = lines.toLocaleString("en");
  if (changed === 0) return `${count} unchanged ${unit}`;
  if (headings > 0) return `${count} ${unit} not shown, with changes to more files`;
  return `${count} ${unit} not shown${changed < lines ? `, ${changed.toLocaleString("en")} of them changed` : ""}`;
}

export function DiffRows({ rows, folded }: { rows: (Line | Fold)[]; folded: boolean }): ReactNode {
  return rows.map((row, index) =>
    "lines" in row ? (
      <p
        key={index}
        className={clsx(
          "pl-5 font-sans",
          row.changed > 0 ? "bg-accent-soft font-medium text-accent" : "bg-sunken text-muted",
        )}
      >
        {describeFold(row)}
      </p>
    ) : (
      <LineRow key={index} line={row} folded={folded} />
    ),
  );
}
