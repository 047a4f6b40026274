import type { ReactNode } from "react";
import { ShownArgs } from "@/components/arguments/shown-args";
import { AgentText } from "@/components/ui/agent-text";
import { reasonInWords } from "@/components/ui/api-wording";
import { Notice } from "@/components/ui/notice";
import type { CardPreview } from "@/lib/features/policies/trial-schema";
import { writePath } from "./clause-text";

/** What a reviewer would have to decide by. */
export function ReviewerCard({ card }: { card: CardPreview }): ReactNode {
  const { held_because, notes, shown_args, missing_paths } = card;
  return (
    <div
      role="group"
      aria-label="What the reviewer sees"
      className="flex flex-col gap-2 rounded-lg border p-3 text-[13px]"
    >
      <h3 className="text-xs font-medium text-muted">What the reviewer sees</h3>
      <p>
        <AgentText text={reasonInWords(held_because)} />
      </p>
      {notes && (
        <p className="border-l-2 pl-2 text-muted">
          <AgentText text={notes} />
        </p>
      )}
      {shown_args === null && (
        <Notice tone="warn">No arguments. The reviewer would decide by the tool’s name alone.</Notice>
      )}
      {shown_args !== null && shown_args.length > 0 && <ShownArgs approval={{ shown_args }} />}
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
