import { z } from "zod";
import { verifySlack } from "@/lib/base/crypto/signatures";
import { ApiError } from "@/lib/base/wire/error";
import { db, now } from "@/lib/db/client";
import { ballotSchema } from "@/lib/features/approvals/decide";
import { locateApproval } from "@/lib/features/approvals/locate";
import { findChannel } from "@/lib/features/outbox/channel";
import { parseBody, readBytes } from "@/lib/http/body";
import { route, type Handler, type OwnResponse, type Spec } from "@/lib/http/route";
import { slackApp, type SlackApp } from "./view";

const payloadSchema = z.object({
  type: z.literal("block_actions"),
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  actions: z.tuple([z.object({ action_id: ballotSchema.shape.decision, value: z.string() })]),
});

export interface Click {
  app: SlackApp;
  userId: string;
  channelId: string;
  approvalId: string;
  decision: "approved" | "rejected";
}

async function admit(request: Request): Promise<{ click: Click }> {
  const bytes = await readBytes(request);
  // Until the signature holds, the payload serves only to find the secret.
  const json = new URLSearchParams(Buffer.from(bytes).toString()).get("payload") ?? "";
  const payload = payloadSchema.safeParse(parseBody(Buffer.from(json))).data;
  const id = await locateApproval(payload?.actions[0].value ?? "");
  const app = slackApp(await findChannel(db(), id ?? 0, "slack"));
  const signed = verifySlack(app?.signingSecret ?? "no secret", request.headers, bytes, now());
  if (!payload || !app || !signed) {
    throw new ApiError(
      401,
      "invalid_signature",
      "The signature is wrong or over five minutes old, or this is no click on a hold of a workspace that has Slack connected.",
    );
  }
  const [{ action_id: decision, value: approvalId }] = payload.actions;
  return { click: { app, userId: payload.user.id, channelId: payload.channel.id, approvalId, decision } };
}

export function withSlackClick(
  spec: Spec<unknown, unknown, OwnResponse>,
  handle: (input: { click: Click }) => Promise<Response>,
): Handler {
  return route(spec, { credential: "slackSignature", admit }, handle);
}
