import { z } from "zod";
import { maskText } from "@/lib/base/masking/mask";
import { ApiError } from "@/lib/base/wire/error";
import { proseField } from "@/lib/base/wire/fields";
import type { Key } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { keyActor } from "@/lib/features/audit/record";
import { findOwnApproval } from "./find";
import { recordStep, type Approval } from "./record";

export const outcomeSchema = z.strictObject({ status: z.enum(["succeeded", "failed"]), summary: proseField });

export const outcomeViewSchema = z
  .object({ status: outcomeSchema.shape.status, summary: z.string().nullable(), at: z.iso.datetime() })
  .meta({ id: "Outcome" });
export type Outcome = z.infer<typeof outcomeViewSchema>;

export function outcomeOf({ outcomeJson }: Approval): Outcome | null {
  return outcomeJson === null ? null : (JSON.parse(outcomeJson) as Outcome);
}

/** Recorded once. Sending the same outcome again is harmless, so that an agent can retry. */
export function recordOutcome(
  key: Key,
  id: string,
  input: z.output<typeof outcomeSchema>,
): Promise<Approval> {
  const { status } = input;
  const summary = input.summary && maskText(input.summary);
  return writeIn(key.workspaceId, async (tx) => {
    const approval = await findOwnApproval(tx.db, key, id);
    if (!approval.claimedAt) {
      throw new ApiError(
        409,
        "not_claimed",
        "This approval has not been claimed. Report an outcome after the retry is allowed.",
      );
    }
    const recorded = outcomeOf(approval);
    if (recorded?.status === status && recorded.summary === summary) return approval;
    if (recorded)
      throw new ApiError(
        409,
        "outcome_recorded",
        "This approval already has an outcome, which cannot change.",
      );
    const outcomeJson = JSON.stringify({ status, summary, at: tx.now });
    await tx.db.approval.update({ where: { id }, data: { outcomeJson } });
    // The summary may quote arguments, so it stays out of the audit log.
    recordStep(tx, keyActor(key), "firewall_approval_outcome", approval, { status });
    return { ...approval, outcomeJson };
  });
}
