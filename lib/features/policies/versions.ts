import { z } from "zod";
import { parseJson } from "@/lib/base/json/parse";
import { found } from "@/lib/base/wire/error";
import { idParameter, pathId } from "@/lib/base/wire/fields";
import { toPage, type Page, type PageQuery } from "@/lib/base/wire/page";
import { db, type Db, type Policy } from "@/lib/db/client";
import { ruleDefinitionSchema } from "@/lib/engine/rule-schema";
import { actorSchema, type Actor } from "@/lib/features/audit/view";
import { policyChangeViewSchema, type PolicyChange } from "./changes";
import { POLICY_DEFAULTS, policyFieldsSchema, type PolicyFields } from "./document";
import { findPolicy } from "./find";
import { inRunOrder, type StoredRule } from "./view";

export const versionViewSchema = z
  .object({
    version: z.int(),
    at: z.iso.datetime(),
    actor: actorSchema,
    changes: z.array(policyChangeViewSchema),
  })
  .meta({ id: "PolicyVersion" });
export type VersionView = z.infer<typeof versionViewSchema>;

export const documentViewSchema = z
  .object({
    id: z.int(),
    version: z.int(),
    policy: z.object({
      ...policyFieldsSchema.shape,
      rules: z.array(ruleDefinitionSchema.extend({ id: z.int() })),
    }),
  })
  .meta({ id: "PolicyDocument" });
export type DocumentView = z.infer<typeof documentViewSchema>;

export const documentQuery = z.strictObject({ version: idParameter.optional() });

export async function policyAt(
  from: Db,
  { id: policyId }: Policy,
  version: number,
): Promise<{ fields: PolicyFields; rules: StoredRule[] }> {
  const row = found(await from.policyVersion.findFirst({ where: { policyId, version } }), "version");
  const revisions = await from.ruleRevision.findMany({
    where: {
      policyId,
      fromVersion: { lte: version },
      OR: [{ untilVersion: null }, { untilVersion: { gt: version } }],
    },
  });
  return {
    fields: { ...POLICY_DEFAULTS, ...(JSON.parse(row.fieldsJson) as PolicyFields) },
    rules: inRunOrder(revisions.map(({ ruleId, definitionJson }) => ({ id: ruleId, definitionJson }))),
  };
}

/** Read from the history, so that the version and the rules agree even while someone else is saving. */
export async function readDocument(
  workspaceId: number,
  idText: string,
  wanted: number | undefined,
): Promise<DocumentView> {
  const policy = await findPolicy(db(), workspaceId, pathId(idText, "policy"));
  const version = wanted ?? policy.version;
  const { fields, rules } = await policyAt(db(), policy, version);
  return {
    id: policy.id,
    version,
    policy: { ...fields, rules: rules.map(({ id, definition }) => ({ id, ...definition })) },
  };
}

export async function listVersions(
  workspaceId: number,
  idText: string,
  query: PageQuery,
): Promise<Page<VersionView>> {
  const policy = await findPolicy(db(), workspaceId, pathId(idText, "policy"));
  const where = { policyId: policy.id, version: { lt: query.cursor } };
  const rows = await db().policyVersion.findMany({
    where,
    orderBy: { version: "desc" },
    take: query.limit + 1,
  });
  return toPage(
    rows,
    query,
    (row) => row.version,
    (row) => ({
      version: row.version,
      at: row.at.toISOString(),
      actor: JSON.parse(row.actorJson) as Actor,
      changes: parseJson(row.changesJson) as PolicyChange[],
    }),
  );
}
