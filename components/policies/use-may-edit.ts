import { useViewer } from "@/components/shell/viewer";

export function useMayEdit(policy: { protected: boolean } | undefined): boolean {
  return useViewer().may(policy?.protected ? "policies:protect" : "policies:write");
}
