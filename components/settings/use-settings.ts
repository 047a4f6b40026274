import type { UseQueryResult } from "@tanstack/react-query";
import { api } from "@/components/data/api";
import { useResource } from "@/components/data/use-resource";
import type { SettingsView } from "@/lib/settings/view";

export function useSettings(): UseQueryResult<SettingsView> {
  return useResource(["config"], "firewall/settings");
}

export function saveSettings(change: object): Promise<SettingsView> {
  return api.put("firewall/settings", change);
}
