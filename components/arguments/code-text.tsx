import { Fragment, type ReactNode } from "react";
import { CodePoint, VisibleText } from "@/components/ui/agent-text";

/** The blocks that Unicode reserves for scripts written from right to left. */
const RIGHT_TO_LEFT = String.raw`[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]`;
const SPECIAL = new RegExp(String.raw`(\n|(?! )\p{Zs}|${RIGHT_TO_LEFT}+)`, "u");

/** A sign in the left margin of the nearest positioned box. A row without one is only wrapped. */
export function LineStart(): ReactNode {
  return <span className="line-start" />;
}

/**
 * Code is read as its parser reads it. A comment ends at a real line break and not at a wrap, a no-break space
 * separates nothing, and two Hebrew or Arabic words must not swap places.
 */
export function CodeText({ text }: { text: string }): ReactNode {
  return text.split(SPECIAL).map((piece, index) => {
    if (index % 2 === 0) return piece && <VisibleText key={index} text={piece} />;
    if (piece === "\n")
      return (
        <Fragment key={index}>
          {piece}
          <LineStart />
        </Fragment>
      );
    return piece.trim() === "" ? (
      <CodePoint key={index} value={piece.charCodeAt(0)} />
    ) : (
      <bdi key={index}>
        <VisibleText text={piece} />
      </bdi>
    );
  });
}
