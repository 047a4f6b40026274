import { useViewer } from "@/components/data/viewer";
import type { SnippetContext } from "./ways/snippet";

export function useSnippetContext(): SnippetContext {
  return { url: useViewer().workspace.url ?? "", key: "$HOLDPOINT_KEY" };
}
