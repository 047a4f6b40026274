import { focusManager, useQuery } from "@tanstack/react-query";
import { Inbox, Send } from "lucide-react";
import Link from "next/link";
import { useState, useSyncExternalStore, type ReactNode } from "react";
import { useSnippetContext } from "@/components/connect/use-snippet-context";
import { curlSnippet } from "@/components/connect/ways/curl";
import { api } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import { useResource } from "@/components/data/use-resource";
import { Button } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Empty } from "@/components/ui/states";
import type { ApprovalView } from "@/lib/features/approvals/view";
import type { VerdictView } from "@/lib/gate/view";
import { useLapsed } from "./ending";

const CONNECT = (
  <Link href="/connect" className="font-medium underline">
    Connect your own agent
  </Link>
);

export function Welcome({ onHeld }: { onHeld: (approvalId: string) => void }): ReactNode {
  const context = useSnippetContext();
  const send = useAction(async () => {
    const { approval_id, verdict, reason } = await api.post<VerdictView>("firewall/test-call");
    if (verdict !== "pending_approval" || !approval_id)
      throw new Error(`The test call was not held: ${reason}`);
    onHeld(approval_id);
  });
  return (
    <Empty
      icon={Inbox}
      title="Nothing is waiting for you"
      description="When a policy holds an agent's call, it appears here at once. Try it: the test call is a real hold, and runs no tool."
    >
      <Button variant="primary" disabled={send.isPending} onClick={() => send.mutate()}>
        <Send /> Send a test call
      </Button>
      <ErrorNotice error={send.error} />
      <div className="w-full space-y-2 border-t pt-5 text-left">
        <p className="text-[13px] text-muted">
          Or send one yourself, with a key from{" "}
          <Link href="/connect" className="link">
            Connect
          </Link>
          :
        </p>
        <CodeBlock label="command" code={curlSnippet(context)} />
      </div>
    </Empty>
  );
}

/** Plays the agent's part: waits for the decision, then retries once. A test that was over already shows nothing. */
function TestAgent({ approval }: { approval: ApprovalView }): ReactNode {
  const { id, state, claimable, claimed_at, ended_reason } = approval;
  const [wasOpen] = useState(state === "pending" || claimable);
  const lapsed = useLapsed(approval);
  // Were a tab in the background to retry as well, the second retry would be held anew.
  const visible = useSyncExternalStore(focusManager.subscribe, () => focusManager.isFocused());
  const retry = useQuery({
    queryKey: ["test-retry", id],
    queryFn: () => api.post<VerdictView>("firewall/test-call", { approval_id: id }),
    enabled: wasOpen && visible && ((claimable && !lapsed) || state === "rejected"),
    staleTime: "static",
  });
  if (!wasOpen) return null;
  if (claimed_at || retry.data?.verdict === "allow" || retry.data?.verdict === "sanitize") {
    return (
      <Notice tone="good">
        The agent retried and the {approval.edited_paths.length > 0 && "edited "}call was allowed, once. That
        is the whole loop. {CONNECT}.
      </Notice>
    );
  }
  if (lapsed || ended_reason) return <Notice>The test call expired, so it can never run.</Notice>;
  if (retry.error) return <ErrorNotice error={retry.error} />;
  if (!retry.data)
    return <Notice tone="accent">The test agent is waiting. Decide, and it will retry its call.</Notice>;
  return (
    <Notice>
      The agent retried and was stopped ({retry.data.reason}). {CONNECT}.
    </Notice>
  );
}

export function TestCallProgress({ approvalId }: { approvalId: string }): ReactNode {
  const { data, isFetchedAfterMount } = useResource<ApprovalView>(
    ["approvals"],
    `firewall/approvals/${approvalId}`,
  );
  return data && isFetchedAfterMount && <TestAgent key={data.id} approval={data} />;
}
