import bash from "highlight.js/lib/languages/bash";
import sql from "highlight.js/lib/languages/sql";
import { createLowlight } from "lowlight";
import type { Language } from "../kinds/recognise";
import type { Mark, Style } from "../marks";

const lowlight = createLowlight({ bash, sql });

/** Comments get no style: a grammar can be fooled, and code that looked like a comment would go unread. */
const STYLES: Partial<Record<string, Style>> = {
  "hljs-keyword": "keyword",
  "hljs-built_in": "keyword",
  "hljs-type": "keyword",
  "hljs-string": "string",
  "hljs-number": "literal",
  "hljs-literal": "literal",
  "hljs-variable": "literal",
  "hljs-subst": "literal",
};

/**
 * Dialects disagree on where a quotation ends, so what the grammar takes for one may run. To do so it needs to start a
 * command, or a comment that swallows the odd quote. Such a quotation gets no style either.
 */
const MAY_RUN = /[;|&`#\n\r]|--|\/\*|[$<>]\(/;

type Node = ReturnType<typeof lowlight.highlight>["children"][number];

/** Only positions leave here, so the library cannot change the text. */
export function highlight(language: Language, text: string): Mark[] {
  const marks: Mark[] = [];
  let end = 0;
  const visit = (node: Node, style?: Style): void => {
    if (node.type === "element") {
      const own = STYLES[String([node.properties.className].flat()[0])];
      const [start, count] = [end, marks.length];
      for (const child of node.children) visit(child, own ?? style);
      if (own === "string" && MAY_RUN.test(text.slice(start, end))) marks.length = count;
    } else if (node.type === "text") {
      const start = end;
      end += node.value.length;
      if (style) marks.push({ start, end, style });
    }
  };
  for (const node of lowlight.highlight(language, text).children) visit(node);
  return end === text.length ? marks : [];
}
