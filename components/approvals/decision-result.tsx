import clsx from "clsx";
import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { TONES } from "@/components/ui/badge";
import { endPhrase } from "@/lib/features/approvals/wording";
import { PhraseText, useLapsed } from "./ending";
import type { Deciding } from "./use-decision";
import { STATES } from "./wording";

export function DecisionResult({ approval, late, grantMissed }: Deciding): ReactNode {
  const lapsed = useLapsed(approval);
  const { state, ended_reason, denied_retry } = approval;
  const { icon: Icon, tone } = STATES[lapsed || ended_reason || denied_retry ? "expired" : state];
  return (
    <div
      className={clsx(
        "flex h-full items-center gap-2 px-4 py-2 sm:px-5",
        TONES[late || denied_retry ? "warn" : tone],
      )}
    >
      <Icon className="size-4 shrink-0" />
      <p className="line-clamp-3 sm:line-clamp-2">
        <span className="font-medium">
          {grantMissed && "No grant was made. "}
          <PhraseText phrase={endPhrase(approval, late, lapsed)} />
          {approval.grant && ", who made a grant"}
        </span>
        {approval.decision_reason && (
          <>
            {" "}
            · <AgentText text={approval.decision_reason} />
          </>
        )}
      </p>
    </div>
  );
}
