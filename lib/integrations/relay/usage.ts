import { z } from "zod";
import type { Key } from "@/lib/db/client";
import { compileGlob } from "@/lib/engine/glob";
import { addSpend } from "@/lib/gate/spend";
import type { Upstream } from "./upstream";
import type { Price } from "./upstream-view";

const tokens = z.number().min(0).catch(0);
const usageSchema = z.object({ prompt_tokens: tokens, completion_tokens: tokens, total_tokens: tokens });

export function priceOf({ prices }: Upstream, model: string): Price | undefined {
  return (
    prices.find((price) => price.model === model) ?? prices.find((price) => compileGlob(price.model)(model))
  );
}

export async function chargeUsage(
  key: Key,
  runId: string | null,
  price: Price | undefined,
  usage: unknown,
): Promise<void> {
  const used = price && usageSchema.safeParse(usage).data;
  if (!used) return;
  // Some upstreams count reasoning in the total alone.
  const output = Math.max(used.completion_tokens, used.total_tokens - used.prompt_tokens);
  await addSpend(
    key,
    runId,
    (used.prompt_tokens * price.input_cents_per_million + output * price.output_cents_per_million) / 1e6,
  );
}
