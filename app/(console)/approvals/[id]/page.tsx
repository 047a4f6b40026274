import type { ReactNode } from "react";
import { ApprovalPage } from "@/components/approvals/approval-page";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <ApprovalPage key={id} id={id} />;
}
