import type { ReactNode } from "react";
import { splitInvisible } from "@/lib/base/masking/invisible";

/** Text from outside. Invisible characters are drawn as code points, and its direction stays inside it. */
export function AgentText({ text }: { text: string }): ReactNode {
  return (
    <bdi dir="ltr" className="whitespace-pre-wrap wrap-anywhere">
      {splitInvisible(text).map(({ text: part, codePoint }, index) =>
        codePoint === undefined ? (
          part
        ) : (
          <mark
            key={index}
            title="An invisible character"
            className="mx-px rounded border border-warn/40 bg-warn-soft px-0.5 font-mono text-[11px] whitespace-nowrap text-warn"
          >
            U+{codePoint.toString(16).toUpperCase().padStart(4, "0")}
          </mark>
        ),
      )}
    </bdi>
  );
}
