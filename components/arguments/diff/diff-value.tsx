import { useMemo, useState, type ReactNode } from "react";
import { FoldButton } from "../shown-field";
import { DiffRows } from "./diff-rows";
import { foldLines, hidesChanges, hidesText, type Fold } from "./fold";
import { changesOnlyBlanks, isChange, MASK, type Line } from "./lines";
import { useDiffer } from "./use-differ";

function remarkOn(lines: Line[], isEdit: boolean): string | undefined {
  if (lines.some(({ kind }) => kind === "stray"))
    return "Lines marked ? are in no hunk, and may or may not be applied.";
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
  const firstDrawn = useMemo(() => foldLines(coarse), [coarse]);
  // The card is on screen already, so the finer diff must fit the room of the coarse one. It may not if that is folded.
  const keepsRoom = cameLate && open === undefined;
  const refiner = keepsRoom && hidesChanges(firstDrawn) ? null : differ;
  const lines = useMemo(
    () => refiner?.markWords(isEdit ? refiner.alignLines(coarse) : coarse) ?? coarse,
    [refiner, isEdit, coarse],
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
  return (
    <div className="text-xs/4.5 sm:text-xs/5 [tab-size:4]">
      {remark && <p className="px-3 pb-1 font-sans font-medium text-warn">{remark}</p>}
      <div className="grid grid-cols-1 *:col-start-1 *:row-start-1">
        {keepsRoom && lines.length !== coarse.length && <div className="invisible">{draw(firstDrawn)}</div>}
        <div>{draw(folded)}</div>
      </div>
    </div>
  );
}
