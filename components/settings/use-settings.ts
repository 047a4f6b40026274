import type { UseQueryResult } from "@tanstack/react-query";
import { api } from "@/components/data/api";
import { useResource } from "@/components/data/use-resource";
import type { Submission } from "@/components/form/use-draft";
import type { SettingsView } from "@/lib/features/settings/view";

export function useSettings(): UseQueryResult<SettingsView> {
  return useResource(["config"], "firewall/settings");
}

export function saveSettings<T>({ changes, expected }: Submission<T>): Promise<SettingsView> {
  return api.put("firewall/settings", { ...changes, expected });
}
