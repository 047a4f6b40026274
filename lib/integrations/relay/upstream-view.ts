import type { Upstream } from "@/lib/db/client";
import type { Price } from "@/lib/features/policies/weakening/configuration";

export type { Price };

export type UpstreamView = {
  id: number;
  name: string;
  base_url: string;
  api_key_set: boolean;
  models: string[];
  prices: Price[];
};

export type UpstreamTest = { ok: true; models: string[]; ms: number } | { ok: false; error: string };

export function upstreamKeyOwner(workspaceId: number): string {
  return `upstream key of workspace ${workspaceId}`;
}

export function upstreamView(row: Upstream): UpstreamView {
  return {
    id: row.id,
    name: row.name,
    base_url: row.baseUrl,
    api_key_set: row.apiKeySealed !== null,
    models: JSON.parse(row.modelsJson) as string[],
    prices: JSON.parse(row.pricesJson) as Price[],
  };
}
