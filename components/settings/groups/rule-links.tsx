import Link from "next/link";
import { Fragment, type ReactNode } from "react";
import { ruleAddress } from "@/components/data/addresses";
import { AgentText } from "@/components/ui/agent-text";
import { ruleName } from "@/components/ui/api-wording";
import type { RuleView } from "@/lib/features/policies/view";

const MOST_LINKED = 3;

export function RuleLinks({ rules }: { rules: RuleView[] }): ReactNode {
  return (
    <>
      {rules.slice(0, MOST_LINKED).map(({ id, policy_id, label }, index) => (
        <Fragment key={id}>
          {index > 0 && ", "}
          <Link prefetch={false} href={ruleAddress(policy_id, id)} className="underline">
            <AgentText text={ruleName(label)} />
          </Link>
        </Fragment>
      ))}
      {rules.length > MOST_LINKED && ` and ${rules.length - MOST_LINKED} more`}
    </>
  );
}
