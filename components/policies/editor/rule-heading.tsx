import type { ReactNode } from "react";
import { sentenceOf } from "@/components/form/issues";
import type { Issue } from "@/lib/base/wire/validate";
import type { RuleWarning } from "@/lib/engine/warnings";
import { Sentence, Warnings } from "../rule-summary";
import { fieldName, valueInWords } from "../wording";
import type { Checked } from "./draft";

function describeIssue(issue: Issue): string {
  const [field = "", index] = issue.field.split(/[.[\]]/);
  if (field === "unread") return sentenceOf(issue);
  const name = field === "condition" ? `Condition ${Number(index) + 1}` : fieldName(field);
  return sentenceOf(issue, (bound) => valueInWords(field, bound)).replace(
    /^./,
    (first) => `${name}: ${first.toLowerCase()}`,
  );
}

/** The draft as a sentence, or else the first thing that it lacks. */
export function RuleHeading({ rule, issues, warnings }: Checked & { warnings: RuleWarning[] }): ReactNode {
  return (
    <div className="min-w-0 sm:py-1.5">
      {rule && (
        <p className="text-[15px] font-medium">
          <Sentence rule={rule} />
        </p>
      )}
      {issues[0] && <p className="text-muted wrap-anywhere">{describeIssue(issues[0])}</p>}
      <Warnings warnings={warnings} />
    </div>
  );
}
