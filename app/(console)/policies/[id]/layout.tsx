import type { ReactNode } from "react";
import { UnlessDeleted } from "@/components/policies/unless-deleted";

interface Props {
  params: Promise<{ id: string }>;
  children: ReactNode;
}

export default async function Layout({ params, children }: Props): Promise<ReactNode> {
  return <UnlessDeleted id={(await params).id}>{children}</UnlessDeleted>;
}
