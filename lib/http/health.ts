import { z } from "zod";
import { db } from "@/lib/db/client";
import { probeWrite } from "@/lib/db/probe-write";

export const healthSchema = z.object({ status: z.literal("ok") }).meta({ id: "Health" });
export type Health = z.infer<typeof healthSchema>;

/** Throws unless the database answers and takes a write. */
export async function checkDatabase(): Promise<Health> {
  await db().instance.findUniqueOrThrow({ where: { id: 1 }, select: { id: true } });
  await probeWrite();
  return { status: "ok" };
}
