"use client";
import type { ReactNode } from "react";
import { Panel } from "@/components/auth/panel";
import { endSession } from "@/components/auth/session";
import { workspaceAddress } from "@/components/data/addresses";
import { Form } from "@/components/form/form";
import type { Account } from "@/lib/features/access/account";

/** For someone who is not in the workspace that the address names, or in any. */
export function NoWorkspace({ account: { email, workspaces } }: { account: Account }): ReactNode {
  const hasOthers = workspaces.length > 0;
  return (
    <Panel
      title={hasOthers ? "You are not in this workspace" : "You are in no workspace"}
      description={`Ask an admin to invite ${email}${hasOthers ? ", or open one of yours" : ""}.`}
    >
      {hasOthers && (
        <ul aria-label="Your workspaces" className="mb-5 space-y-2">
          {workspaces.map(({ id, name }) => (
            <li key={id}>
              <a href={workspaceAddress(id)} className="link wrap-anywhere">
                {name}
              </a>
            </li>
          ))}
        </ul>
      )}
      <Form wide variant="secondary" submit="Sign out" onSubmit={endSession} />
    </Panel>
  );
}
