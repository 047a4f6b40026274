import clsx from "clsx";
import { Fragment, type ReactNode } from "react";
import { Isolated, VisibleText } from "@/components/ui/agent-text";
import { CodeText } from "./code-text";
import { marksWithin, splitAtMarks, type Mark, type Style } from "./marks";

/** None of these changes a character's width, so a mark that arrives late moves nothing. */
const STYLES: Record<Style, string> = {
  matched: "",
  added: "bg-good/25",
  removed: "bg-bad/25",
  keyword: "text-accent",
  string: "text-good",
  literal: "text-warn",
};

/** The signs are drawn over the blanks, so that copying gives the real text. */
function Blanks({ text }: { text: string }): ReactNode {
  return text.split(/( +|\t)/).map((run, index) =>
    index % 2 === 0 ? (
      <CodeText key={index} text={run} />
    ) : (
      <span key={index} className={run === "\t" ? "shown-tab" : "shown-spaces"}>
        {run}
      </span>
    ),
  );
}

interface MarkedProps {
  text: string;
  marks: Mark[];
  isCode?: boolean;
}

function Styled({ text, marks, isCode }: MarkedProps): ReactNode {
  const Text = isCode ? CodeText : VisibleText;
  return splitAtMarks(text, marks).map(({ text, styles }, index) => {
    const isChange = styles.includes("added") || styles.includes("removed");
    const content = isChange && text.trim() === "" ? <Blanks text={text} /> : <Text text={text} />;
    return styles.length === 0 ? (
      <Fragment key={index}>{content}</Fragment>
    ) : (
      <span key={index} data-style={styles[0]} className={clsx(styles.map((style) => STYLES[style]))}>
        {content}
      </span>
    );
  });
}

/** An agent's text, with its syntax, its changes and what the rule matched. */
export function MarkedText({ text, marks, isCode }: MarkedProps): ReactNode {
  const others = marks.filter(({ style }) => style !== "matched");
  const matches = marks.filter(({ style }) => style === "matched");
  return (
    <Isolated>
      {splitAtMarks(text, matches).map(({ text, start, styles }) => {
        const styled = (
          <Styled key={start} text={text} marks={marksWithin(others, start, text.length)} isCode={isCode} />
        );
        return styles.length > 0 ? (
          <strong
            key={start}
            title="The rule matched this"
            className="rounded-xs bg-warn-soft font-semibold underline decoration-warn decoration-2 underline-offset-3"
          >
            {styled}
          </strong>
        ) : (
          styled
        );
      })}
    </Isolated>
  );
}
