import { describePerson } from "@/lib/features/access/person";
import type { AuditView } from "@/lib/features/audit/view";

const IRREGULAR: Record<string, string> = {
  withdraw: "withdrawn",
  reset: "reset",
  resend: "resent",
  cancel: "cancelled",
  set: "set",
};

/** `firewall_rule_update` reads "Rule updated". */
export function describeAction(action: string): string {
  const words = action
    .replace(/^firewall_/, "")
    .replace(/^approval_(?=approve|reject)/, "hold_")
    .replace("mcp", "MCP")
    .split("_");
  const verb = words.pop() ?? "";
  const past = verb === "outcome" ? "outcome reported" : (IRREGULAR[verb] ?? `${verb.replace(/e$/, "")}ed`);
  return [...words, past].join(" ").replace(/^./, (first) => first.toUpperCase());
}

export function describeActor({ type, name, email, via }: AuditView["actor"]): string {
  if (type === "member") return describePerson({ name, email }) + (via ? ` · ${via}` : "");
  if (type === "key") return `key ${name}`;
  if (type === "callback") return name ? `callback, which names “${name}”` : "callback";
  return type === "cli" ? "command line" : "Holdpoint";
}
