import { useMemo, useState, type ReactNode } from "react";
import { FoldButton } from "../shown-field";
import { DiffRows } from "./diff-rows";
import { foldLines, hidesText, type Fold } from "./fold";
import { changesOnlyBlanks, isChange, MASK, type Line } from "./lines";
import { useDiffer } from "./use-differ";

function remarkOn(lines: Line[], isEdit: boolean): string | undefined {
  const masked = (kind: Line["kind"]): boolean =>
    lines.some((line) => line.kind === kind && MASK.test(line.text));
  if (masked("removed") && masked("added")) return "Masked values may or may not differ.";
  // A patch can also move or delete files.
  if (!isEdit) return;
  if (lines.every(({ kind }) => kind === "same")) return "The old and new text are the same.";
  return changesOnlyBlanks(lines) ? "Only whitespace changes." : undefined;
}

/** `coarse` is drawn until the library has come. A patch says itself which lines change, so only an edit is aligned. */
export function DiffValue({ coarse, isEdit }: { coarse: Line[]; isEdit: boolean }): ReactNode {
  const differ = useDiffer(new Set(coarse.filter(isChange).map(({ kind }) => kind)).size === 2);
  const [cameLate] = useState(!differ);
  const [open, setOpen] = useState<boolean>();
  const lines = useMemo(
    () => differ?.markWords(isEdit ? differ.alignLines(coarse) : coarse) ?? coarse,
    [differ, isEdit, coarse],
  );
  const folded = useMemo(() => foldLines(lines), [lines]);
  const remark = useMemo(() => remarkOn(coarse, isEdit), [coarse, isEdit]);
  const draw = (rows: (Line | Fold)[]): ReactNode => (
    <>
      <DiffRows rows={open ? lines : rows} folded={!open} />
      {hidesText(rows) && (
        <div className="pl-5">
          <FoldButton open={open ?? false} onClick={() => setOpen(!open)}>
            {open ? "Fold" : "Show all"}
          </FoldButton>
        </div>
      )}
    </>
  );
  // The card is on screen already, so the finer diff takes exactly the room of the coarse one.
  const keepsRoom = cameLate && open === undefined && (lines.length !== coarse.length || hidesText(coarse));
  return (
    <div className="text-xs/5 [tab-size:4]">
      {remark && <p className="pb-1 pl-3 font-sans font-medium text-warn">{remark}</p>}
      <div className="relative">
        {keepsRoom && <div className="invisible">{draw(foldLines(coarse))}</div>}
        <div className={keepsRoom ? "absolute inset-0 overflow-y-auto" : undefined}>{draw(folded)}</div>
      </div>
    </div>
  );
}
