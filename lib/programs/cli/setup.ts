import { z } from "zod";
import { emailField, idParameter, nameField } from "@/lib/base/wire/fields";
import { validate } from "@/lib/base/wire/validate";
import { write } from "@/lib/db/write";
import { COMMAND_LINE } from "@/lib/features/audit/record";
import { foundWorkspace } from "@/lib/features/workspaces/workspaces";
import { prepareAccount } from "./account";
import { onDatabase } from "./on-database";

const optionsSchema = z.object({
  workspace: nameField,
  email: emailField,
  memberOf: idParameter.optional(),
  starter: z.boolean().default(false),
});

export function setup(options: unknown): Promise<void> {
  const { workspace: name, email, memberOf, starter } = validate(optionsSchema, options);
  return onDatabase(async () => {
    const account = await prepareAccount(email, memberOf);
    const id = await write(async (access) =>
      foundWorkspace(access, { name, admin: await account(access.db), starter, actor: COMMAND_LINE }),
    );
    return { workspace_id: id };
  });
}
