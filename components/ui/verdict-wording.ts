import type { Verdict } from "@/lib/engine/types";

export function countOf(calls: number): string {
  return `${calls.toLocaleString()} ${calls === 1 ? "call" : "calls"}`;
}

export const DONE: Record<Verdict, string> = {
  allow: "allowed",
  audit: "audited",
  sanitize: "sanitized",
  pending_approval: "held",
  deny: "denied",
};
