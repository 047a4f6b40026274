import { useMemo, type ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import type { ShownField } from "@/lib/engine/shown-args-schema";
import { CodeValue } from "./code/code-value";
import { DiffValue } from "./diff/diff-value";
import { linesOfEdit, linesOfFile } from "./diff/lines";
import { linesOfPatch } from "./diff/patch";
import { FieldRows, nameOf } from "./field-rows";
import type { Block, Layout } from "./kinds/recognise";
import { FieldValue, FoldedText } from "./shown-field";

function Change({ block }: { block: Block }): ReactNode {
  const coarse = useMemo(() => {
    if (block.kind === "edit") return linesOfEdit(block.field, block.after);
    return block.kind === "patch" ? linesOfPatch(block.field) : linesOfFile(block.field);
  }, [block]);
  return <DiffValue coarse={coarse} isEdit={block.kind === "edit"} />;
}

function valueOf(block: Block): ReactNode {
  switch (block.kind) {
    case "edit":
    case "file":
    case "patch":
      return <Change block={block} />;
    case "sql":
    case "bash":
      return <CodeValue language={block.kind} field={block.field} />;
    case "message":
      return (
        <div className="px-3 pb-2 font-sans text-sm">
          <FoldedText field={block.field} />
        </div>
      );
  }
}

/** The arguments' own names, so that a decoy cannot pass for the argument that the tool reads. */
function captionOf(block: Block): string {
  const name = nameOf(block.field);
  return block.kind === "edit" ? `${name} → ${block.after.path.split(".").at(-1)}` : name;
}

/** Each is boxed, so that one address with a comma in it cannot pass for two. None is folded away. */
function Addresses({ fields }: { fields: ShownField[] }): ReactNode {
  return (
    <ul className="flex flex-wrap gap-1">
      {fields.map((field, index) => (
        <li key={index} className="min-w-0 rounded bg-surface px-1 ring-1 ring-line">
          <FieldValue field={field} />
        </li>
      ))}
    </ul>
  );
}

/** The plain arguments, and below them each value of a known kind at full width. */
export function DrawnArgs({ layout: { addresses, rows, blocks } }: { layout: Layout }): ReactNode {
  return (
    <>
      {addresses.length + rows.length > 0 && (
        <div className="px-3 py-2.5 max-sm:pb-1.5">
          <FieldRows
            fields={rows}
            above={addresses.map(({ path, fields }) => [
              nameOf({ path }),
              <Addresses key={path} fields={fields} />,
            ])}
          />
        </div>
      )}
      {blocks.map((block, index) => (
        <figure key={index} data-kind={block.kind} className="border-t bg-surface first:border-t-0">
          <figcaption className="px-3 pt-1 pb-0.5 text-xs text-muted sm:pt-1.5">
            <AgentText text={captionOf(block)} />
          </figcaption>
          {valueOf(block)}
        </figure>
      ))}
    </>
  );
}
