import { useQuery } from "@tanstack/react-query";
import { everyRow } from "@/components/data/every-row";
import { useViewer } from "@/components/data/viewer";
import type { GroupView } from "@/lib/features/groups/view";

/** Undefined while they load, and for a viewer, who may not read them. */
export function useGroups(): GroupView[] | undefined {
  const { may } = useViewer();
  return useQuery({
    queryKey: ["every group"],
    queryFn: () => everyRow<GroupView>("groups"),
    enabled: may("members:read"),
    meta: { topics: ["config"] },
  }).data;
}
