import type { ReactNode } from "react";
import { PolicyPage } from "@/components/policies/policy-page";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <PolicyPage key={id} id={id} />;
}
