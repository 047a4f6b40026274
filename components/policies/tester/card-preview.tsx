import { useState, type ReactNode } from "react";
import { CallContext } from "@/components/arguments/call-context";
import { HeldBecause } from "@/components/arguments/held-because";
import { RecalledFacts } from "@/components/arguments/recalled";
import { ShownArgs } from "@/components/arguments/shown-args";
import { serverNow } from "@/components/data/server-clock";
import { AgentText } from "@/components/ui/agent-text";
import { reasonInWords } from "@/components/ui/api-wording";
import { Notice } from "@/components/ui/notice";
import type { Recalled } from "@/lib/engine/recalled-schema";
import type { CardPreview } from "@/lib/features/policies/trial-schema";
import { writePath } from "../clause-text";

/** A card says how long ago the earlier calls were, so they are moved as if the tried call were made now. */
function RecalledAsOf({ recalled, at }: { recalled: Recalled; at: string }): ReactNode {
  const [shift] = useState(() => serverNow() - Date.parse(at));
  const earlier = recalled.earlier_calls.map((call) => ({
    ...call,
    at: new Date(Date.parse(call.at) + shift).toISOString(),
  }));
  return <RecalledFacts recalled={{ ...recalled, earlier_calls: earlier }} />;
}

/** What a reviewer would have to decide by, for a call made at that time. */
export function ReviewerCard({
  card,
  rule,
  at,
}: {
  card: CardPreview;
  rule: string | null;
  at: string;
}): ReactNode {
  const { held_because, notes, tool_name, shown_args, missing_paths, shown_context, recalled } = card;
  return (
    <div
      role="group"
      aria-label="What the reviewer sees"
      className="flex flex-col gap-2.5 rounded-lg border p-3 text-[13px]"
    >
      <h3 className="text-xs font-medium text-muted">What the reviewer sees</h3>
      <HeldBecause reason={reasonInWords(held_because)} rule={rule} />
      {recalled && <RecalledAsOf key={at} recalled={recalled} at={at} />}
      {notes && (
        <p className="border-l-2 pl-2 text-muted">
          <AgentText text={notes} />
        </p>
      )}
      {shown_args === null && (
        <Notice tone="warn">No arguments. The reviewer would decide by the tool’s name alone.</Notice>
      )}
      {shown_args !== null && shown_args.length > 0 && <ShownArgs approval={{ tool_name, shown_args }} />}
      {shown_context && <CallContext shown={shown_context} />}
      {missing_paths.length > 0 && (
        <Notice tone="warn">
          <AgentText
            text={`This call has no ${missing_paths.map(writePath).join(" or ")} to show. Check the spelling.`}
          />
        </Notice>
      )}
    </div>
  );
}
