"use client";
import type { ReactNode } from "react";
import { Panel } from "@/components/auth/panel";
import { endSession } from "@/components/auth/session";
import { Form } from "@/components/ui/form";

export function NoWorkspace({ email }: { email: string }): ReactNode {
  return (
    <Panel title="You are in no workspace" description={`Ask an admin to invite ${email}.`}>
      <Form wide variant="secondary" submit="Sign out" onSubmit={endSession} />
    </Panel>
  );
}
