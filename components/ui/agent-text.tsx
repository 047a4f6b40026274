import type { ReactNode } from "react";
import { splitInvisible } from "@/lib/base/masking/invisible";

export function CodePoint({ value }: { value: number }): ReactNode {
  return (
    <mark
      title="An invisible character"
      className="mx-px rounded border border-warn/40 bg-warn-soft px-0.5 font-mono text-[11px] whitespace-nowrap text-warn"
    >
      U+{value.toString(16).toUpperCase().padStart(4, "0")}
    </mark>
  );
}

/** Invisible characters are drawn as code points. */
export function VisibleText({ text }: { text: string }): ReactNode {
  return (
    <>
      {splitInvisible(text).map(({ text: part, codePoint }, index) =>
        codePoint === undefined ? part : <CodePoint key={index} value={codePoint} />,
      )}
    </>
  );
}

/** Its blanks are kept, and its direction stays inside it. */
export function Isolated({ children }: { children: ReactNode }): ReactNode {
  return (
    <bdi dir="ltr" className="whitespace-pre-wrap wrap-anywhere">
      {children}
    </bdi>
  );
}

/** Text from outside. */
export function AgentText({ text }: { text: string }): ReactNode {
  return (
    <Isolated>
      <VisibleText text={text} />
    </Isolated>
  );
}
