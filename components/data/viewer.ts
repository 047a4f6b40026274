import { createContext, use } from "react";
import type { Account } from "@/lib/features/access/account";
import type { Permission, Role } from "@/lib/features/access/roles";

export interface Workspace {
  id: number;
  name: string;
  role: Role;
  /** The server's public address. Absent, like the count, until the first answer. */
  url?: string;
  pending_approvals?: number | null;
}

export interface Viewer {
  account: Account;
  workspace: Workspace;
  may: (permission: Permission) => boolean;
}

export const ViewerContext = createContext<Viewer | null>(null);

/** Who is signed in, where, and what they may do there. */
export function useViewer(): Viewer {
  const viewer = use(ViewerContext);
  if (!viewer) throw new Error("useViewer is only for pages inside the console.");
  return viewer;
}
