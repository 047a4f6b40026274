import { useViewer } from "@/components/data/viewer";

export function useMayEdit(policy: { protected: boolean } | undefined): boolean {
  return useViewer().may(policy?.protected ? "policies:protect" : "policies:write");
}
