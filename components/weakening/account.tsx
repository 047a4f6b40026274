import type { ReactNode } from "react";
import { AgentText } from "@/components/ui/agent-text";
import { Notice } from "@/components/ui/notice";
import type { Loss, Sample, Weakening } from "@/lib/features/policies/weakening/schema";
import { listed } from "@/lib/features/policies/weakening/view";

function Row({ term, children }: { term: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-muted">{term}</dt>
      <dd className="min-w-0 wrap-anywhere max-sm:mb-1.5">{children}</dd>
    </>
  );
}

function Sentences({ sample }: { sample: Sample }): ReactNode {
  return (
    <ul className="space-y-0.5">
      {listed(sample).map((sentence) => (
        <li key={sentence}>
          <AgentText text={sentence} />
        </li>
      ))}
    </ul>
  );
}

function LossView({ loss: { summary, causes, rules, tools, keys } }: { loss: Loss }): ReactNode {
  return (
    <li>
      <Notice tone="warn">
        <strong className="font-medium">
          <AgentText text={summary} />
        </strong>
      </Notice>
      <dl className="mt-2.5 grid gap-x-4 px-3 text-[13px] sm:grid-cols-[4rem_1fr] sm:gap-y-1.5">
        {tools.count > 0 && (
          <Row term="Tools">
            <code>
              <AgentText text={listed(tools).join(", ")} />
            </code>
          </Row>
        )}
        {keys.count > 0 && (
          <Row term="Keys">
            <AgentText text={listed(keys).join(", ")} />
          </Row>
        )}
        <Row term="Why">
          <Sentences sample={causes} />
        </Row>
        {rules.count > 0 && (
          <Row term="Until now">
            <Sentences sample={rules} />
          </Row>
        )}
      </dl>
    </li>
  );
}

/** What a change would let through. */
export function Account({ weakening }: { weakening: Weakening }): ReactNode {
  return (
    <ul className="space-y-4">
      {weakening.losses.map((loss) => (
        <LossView key={loss.summary} loss={loss} />
      ))}
    </ul>
  );
}
