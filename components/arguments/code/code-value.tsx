import { useMemo, type ReactNode } from "react";
import { textOf } from "@/lib/engine/shown-args-fields";
import type { ShownField } from "@/lib/engine/shown-args-schema";
import { LineStart } from "../code-text";
import type { Language } from "../kinds/recognise";
import { onDemand } from "../on-demand";
import { FoldedText } from "../shown-field";

/** The grammars' patterns are not linear in every text. */
const MAX_HIGHLIGHTED = 4000;

const useHighlighter = onDemand(() => import("./highlight"));

/** A cut value is not highlighted: nobody knows whether its gap ends inside a quotation. */
export function CodeValue({ language, field }: { language: Language; field: ShownField }): ReactNode {
  const text = textOf(field);
  const needed = !field.truncated && text.length <= MAX_HIGHLIGHTED;
  const library = useHighlighter(needed);
  const marks = useMemo(
    () => (needed && library ? library.highlight(language, text) : []),
    [needed, library, language, text],
  );
  return (
    <div className="relative pr-3 pb-2 pl-5">
      <LineStart />
      <FoldedText field={field} marks={marks} isCode />
    </div>
  );
}
