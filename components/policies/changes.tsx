import clsx from "clsx";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Badge } from "@/components/ui/badge";
import type { ArgsMatch } from "@/lib/engine/clause-schema";
import { describeClause } from "@/lib/engine/describe";
import { isJsonObject, type JsonObject, type JsonValue } from "@/lib/json/value";
import { stringifyJson } from "@/lib/json/write";
import type { PolicyChange } from "@/lib/policies/changes";
import { Sentence } from "./rule-summary";
import { fieldName } from "./wording";

const KINDS = {
  added: { tone: "good", children: "Added" },
  changed: { tone: "accent", children: "Changed" },
  removed: { tone: "bad", children: "Removed" },
} as const;

function inWords(field: string, value: JsonValue = null): string {
  if (field === "args_match" && isJsonObject(value) && Array.isArray(value.clauses)) {
    const { clauses } = value as ArgsMatch;
    return (
      clauses
        .map((clause) => describeClause(clause) + (clause.required ? " (required)" : ""))
        .join(" and ") || "none"
    );
  }
  if (typeof value === "boolean") return value ? "on" : "off";
  if (value === null || value === "") return "none";
  return typeof value === "string" ? value : stringifyJson(value);
}

export function FieldChanges({ before, after }: { before: JsonObject; after: JsonObject }): ReactNode {
  return (
    <dl className="grid gap-x-3 gap-y-1 text-[13px] sm:grid-cols-[8rem_minmax(0,1fr)]">
      {Object.keys({ ...before, ...after }).map((field) => (
        <div key={field} className="contents">
          <dt className="text-muted">{fieldName(field)}</dt>
          <dd className="flex flex-wrap items-baseline gap-x-1.5 gap-y-1">
            <del className="rounded bg-bad-soft px-1 text-bad">
              <AgentText text={inWords(field, before[field])} />
            </del>
            →
            <ins className="rounded bg-good-soft px-1 text-good no-underline">
              <AgentText text={inWords(field, after[field])} />
            </ins>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Changes({ changes }: { changes: PolicyChange[] }): ReactNode {
  return (
    <ul className="flex flex-col gap-3">
      {changes.map(({ subject, kind, name, before, after }, index) => (
        <li key={index} className="flex flex-col gap-1">
          <p className="font-medium">
            <Badge {...KINDS[kind]} /> <span className="font-normal text-muted">{subject}</span>{" "}
            <AgentText text={name} />
          </p>
          {before && after ? (
            <FieldChanges before={before} after={after} />
          ) : (
            subject === "rule" && (
              <p className={clsx("text-muted", !after && "line-through")}>
                <Sentence rule={after ?? before ?? {}} />
              </p>
            )
          )}
        </li>
      ))}
    </ul>
  );
}
