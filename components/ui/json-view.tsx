import { Fragment, type ReactNode } from "react";
import { isJsonObject, type JsonValue } from "@/lib/base/json/value";
import { AgentText } from "./agent-text";

/** Past this depth rows are stacked, or a phone would have no room left for the value. */
const SIDE_BY_SIDE = 2;

export function JsonRows({
  rows,
  depth = 0,
}: {
  rows: [name: string, value: ReactNode][];
  depth?: number;
}): ReactNode {
  const columns =
    depth < SIDE_BY_SIDE
      ? depth === 0
        ? "grid-cols-[fit-content(35%)_minmax(0,1fr)]"
        : "sm:grid-cols-[fit-content(35%)_minmax(0,1fr)]"
      : "";
  return (
    <dl
      className={`grid gap-x-4 gap-y-1 font-mono text-[13px] ${columns} ${depth > 0 ? "border-l border-edge pl-2" : ""}`}
    >
      {rows.map(([name, value], index) => (
        <Fragment key={index}>
          <dt className="min-w-0 text-muted">
            <AgentText text={name === "" ? '""' : name} />
          </dt>
          <dd className="min-w-0">{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

/** Text that could pass for another type, or whose ends cannot be seen, keeps its quotes. */
const AMBIGUOUS = /^$|^[\s"[{]|\s$|^(true|false|null|[-+]?[\d.][\d.,e+-]*)$/i;

export function JsonText({ text, children }: { text: string; children: ReactNode }): ReactNode {
  const quote = AMBIGUOUS.test(text) && <span className="text-muted">&quot;</span>;
  return (
    <span className="font-mono">
      {quote}
      {children}
      {quote}
    </span>
  );
}

export function JsonView({ value, depth = 0 }: { value: JsonValue; depth?: number }): ReactNode {
  if (typeof value === "string")
    return (
      <JsonText text={value}>
        <AgentText text={value} />
      </JsonText>
    );
  const literal = (text: string): ReactNode => (
    <span className="font-mono text-accent wrap-anywhere">{text}</span>
  );
  if (!Array.isArray(value) && !isJsonObject(value)) return literal(String(value));

  const list = Array.isArray(value);
  const members = Object.entries<JsonValue>(value);
  if (members.length === 0) return literal(list ? "[]" : "{}");
  return (
    <JsonRows
      depth={depth}
      rows={members.map(([name, member]) => [
        list ? `[${name}]` : name,
        <JsonView key={name} value={member} depth={depth + 1} />,
      ])}
    />
  );
}
