import { z } from "zod";
import { newCredential } from "@/lib/base/crypto/credential";
import { found } from "@/lib/base/wire/error";
import { nameField, pathId } from "@/lib/base/wire/fields";
import { pageById, toPage, type Deleted, type Page, type PageQuery } from "@/lib/base/wire/page";
import { db, type Prisma, type Token } from "@/lib/db/client";
import { writeIn } from "@/lib/db/write";
import { audit } from "@/lib/features/audit/record";
import type { Actor } from "@/lib/features/audit/view";
import type { Caller } from "./caller";
import { TOKEN_SCOPES, type TokenScope } from "./roles";

export const tokenViewSchema = z
  .object({
    id: z.int(),
    name: z.string(),
    prefix: z.string(),
    scopes: z.array(z.enum(TOKEN_SCOPES)),
    member_email: z.string(),
    created_at: z.iso.datetime(),
  })
  .meta({ id: "Token" });
export type TokenView = z.infer<typeof tokenViewSchema>;

export const newTokenSchema = tokenViewSchema
  .extend({ token: z.string().describe("The secret. It is given only once.") })
  .meta({ id: "NewToken" });
export type NewToken = z.infer<typeof newTokenSchema>;

const withOwner = { member: { include: { user: true } } };

function tokenView({ id, name, prefix, scopes, createdAt }: Token, email: string): TokenView {
  const list = scopes.split(",") as TokenScope[];
  return { id, name, prefix, scopes: list, member_email: email, created_at: createdAt.toISOString() };
}

function visibleTo({ id, workspaceId, role }: Caller): Prisma.TokenWhereInput {
  return role === "admin" ? { member: { workspaceId } } : { memberId: id };
}

export async function listTokens(caller: Caller, query: PageQuery): Promise<Page<TokenView>> {
  const rows = await db().token.findMany({ ...pageById(visibleTo(caller), query), include: withOwner });
  return toPage(
    rows,
    query,
    (row) => row.id,
    (row) => tokenView(row, row.member.user.email),
  );
}

export const tokenSchema = z.strictObject({ name: nameField, scopes: z.array(z.enum(TOKEN_SCOPES)).min(1) });

export function createToken(
  owner: Pick<Caller, "id" | "workspaceId" | "email">,
  { name, scopes }: z.output<typeof tokenSchema>,
  actor: Actor,
): Promise<NewToken> {
  const { secret, hash, prefix } = newCredential("tok");
  return writeIn(owner.workspaceId, async (tx) => {
    const data = {
      memberId: owner.id,
      name,
      hash,
      prefix,
      scopes: [...new Set(scopes)].join(),
      createdAt: tx.now,
    };
    const view = tokenView(await tx.db.token.create({ data }), owner.email);
    const after = { scopes: view.scopes, member_email: owner.email };
    audit(tx, actor, "token_create", { type: "token", id: view.id, name }, { after });
    tx.notify("config");
    return { ...view, token: secret };
  });
}

export function revokeToken(caller: Caller, idText: string): Promise<Deleted> {
  const id = pathId(idText, "token");
  return writeIn(caller.workspaceId, async (tx) => {
    const row = found(
      await tx.db.token.findFirst({ where: { ...visibleTo(caller), id }, include: withOwner }),
      "token",
    );
    await tx.db.token.delete({ where: { id } });
    const before = { member_email: row.member.user.email };
    audit(tx, caller.actor, "token_revoke", { type: "token", id, name: row.name }, { before });
    tx.notify("config");
    return { id, deleted: true };
  });
}
