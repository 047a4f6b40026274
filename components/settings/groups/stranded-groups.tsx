import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { hasApprover } from "./group-dialogs";
import { RuleLinks } from "./rule-links";
import { useDirectory } from "./use-directory";

/** Warns of each group that a rule names, and in which only this member can approve. */
export function StrandedGroups({ email }: { email: string }): ReactNode {
  const directory = useDirectory().data;
  return directory?.groups.map(({ name, members }) => {
    const rules = directory.rulesNaming.get(name);
    const others = members.filter((each) => each !== email);
    const isLast = hasApprover(members, directory.members) && !hasApprover(others, directory.members);
    return (
      rules &&
      isLast && (
        <Notice key={name} tone="warn">
          Nobody else in the group <strong className="font-medium">{name}</strong> can approve, and it is
          named by <RuleLinks rules={rules} />.
        </Notice>
      )
    );
  });
}
