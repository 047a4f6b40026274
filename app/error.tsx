"use client";
import type { ReactNode } from "react";
import { Panel } from "@/components/auth/panel";
import { Button } from "@/components/ui/button";

export default function ErrorPage(): ReactNode {
  return (
    <Panel title="This page could not be shown" description="The server or its database may be unreachable.">
      <Button onClick={() => location.reload()}>Reload</Button>
    </Panel>
  );
}
