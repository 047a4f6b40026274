import { db } from "@/lib/db/client";

/** Throws unless the database answers. */
export async function checkDatabase(): Promise<{ status: "ok" }> {
  await db().instance.findUniqueOrThrow({ where: { id: 1 }, select: { id: true } });
  return { status: "ok" };
}
