import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";

export const nameOf = (path: string): string => path.replace(/^\$\.?/, "");

function inText(value: JsonValue): string {
  if (Array.isArray(value)) return `[${value.map(stringifyJson).join(", ")}]`;
  return typeof value === "string" ? `"${value}"` : stringifyJson(value);
}

/** Text is quoted, so that "50" cannot pass for 50, nor an empty value go unseen. */
export function ValueText({ value }: { value: JsonValue }): ReactNode {
  return <AgentText text={inText(value)} />;
}
