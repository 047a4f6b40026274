import { z } from "zod";
import { StartupError } from "@/lib/base/runtime/startup-error";
import { emailField, idParameter, nameField } from "@/lib/base/wire/fields";
import { validate } from "@/lib/base/wire/validate";
import { db } from "@/lib/db/client";
import { createToken, tokenSchema } from "@/lib/features/access/tokens";
import { COMMAND_LINE } from "@/lib/features/audit/record";
import { requireWorkspace } from "./account";
import { onDatabase } from "./on-database";

const optionsSchema = z.object({
  workspaceId: idParameter,
  email: emailField,
  name: nameField,
  scopes: z.preprocess(
    (list) =>
      String(list)
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean),
    tokenSchema.shape.scopes,
  ),
});

export function create(options: unknown): Promise<void> {
  const { workspaceId, email, ...token } = validate(optionsSchema, options);
  return onDatabase(async () => {
    await requireWorkspace(workspaceId);
    const member = await db().member.findFirst({ where: { workspaceId, user: { email } } });
    if (!member) throw new StartupError(`--email: ${email} is not a member of workspace ${workspaceId}.`);
    return createToken({ id: member.id, workspaceId, email }, token, COMMAND_LINE);
  });
}
