import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { isCut } from "@/lib/engine/shown-args-fields";
import type { ShownArg } from "@/lib/engine/shown-args-schema";
import { CUT_WARNING } from "@/lib/features/approvals/wording";
import { Fields, MaskedBadge } from "./shown-args";

/** A call's `call_context`. Nobody has checked it, so it is drawn as a quotation, and a link in it stays text. */
export function CallContext({ shown }: { shown: ShownArg[] }): ReactNode {
  return (
    <div
      role="group"
      aria-label="Context"
      className="flex flex-col overflow-hidden border-l-2 border-edge pl-3 text-xs sm:gap-1 sm:text-[13px]"
    >
      <p className="flex flex-wrap items-center gap-x-2 text-muted">
        The agent gives this context: <MaskedBadge shown={shown} />
      </p>
      {isCut(shown) && <Notice tone="warn">{CUT_WARNING}</Notice>}
      <div className="font-mono max-sm:[&_dl]:gap-y-0 max-sm:[&_dl]:text-xs">
        <Fields shown={shown} />
      </div>
    </div>
  );
}
