import { verifyCallback } from "@/lib/base/crypto/signatures";
import { ApiError } from "@/lib/base/wire/error";
import { db } from "@/lib/db/client";
import { locateApproval } from "@/lib/features/approvals/locate";
import { findChannel } from "@/lib/features/outbox/channel";
import { webhookSecret } from "@/lib/features/settings/view";
import { readBytes } from "./body";
import { route, type Handler, type Input, type Result, type Spec, type Success } from "./route";

async function admit(
  request: Request,
  approvalId: string,
): Promise<{ workspaceId: number; bytes: Uint8Array }> {
  const bytes = await readBytes(request);
  // An unknown id goes through the same steps as a known one.
  const workspace = await db().workspace.findUnique({
    where: { id: (await locateApproval(approvalId)) ?? 0 },
  });
  const secret = webhookSecret(await findChannel(db(), workspace?.id ?? 0, "webhook"));
  const signed = verifyCallback(
    secret ?? "no secret",
    approvalId,
    bytes,
    request.headers.get("x-orca-signature"),
  );
  if (!workspace || !secret || !signed) {
    throw new ApiError(
      401,
      "invalid_signature",
      "The signature is wrong, the approval id is unknown, or the workspace has no webhook secret. X-Orca-Signature is sha256= and the hex HMAC-SHA256 of the id, a newline and the raw body.",
    );
  }
  if (!workspace.callbackEnabled) {
    throw new ApiError(
      403,
      "callback_disabled",
      "Callbacks are off in this workspace. Turn on approval_callback_enabled.",
    );
  }
  return { workspaceId: workspace.id, bytes };
}

export function withSignature<Body, Query, Reply extends Success>(
  spec: Spec<Body, Query, Reply>,
  handle: (input: Input<Body, Query> & { workspaceId: number }) => Result<Reply>,
): Handler {
  return route(spec, { credential: "signature", admit }, handle);
}
