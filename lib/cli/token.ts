import { z } from "zod";
import { createToken, tokenSchema } from "@/lib/access/tokens";
import { COMMAND_LINE } from "@/lib/audit/record";
import { db } from "@/lib/db/client";
import { StartupError } from "@/lib/runtime/startup-error";
import { emailField, idParameter, nameField } from "@/lib/wire/fields";
import { validate } from "@/lib/wire/validate";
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
