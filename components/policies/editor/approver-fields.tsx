import type { ReactNode } from "react";
import { CheckField, TextField } from "@/components/form/fields";
import { NUMBER, WORDS } from "@/components/form/formats";
import { Checkbox, Fieldset } from "@/components/ui/field";
import { asksForReviewers, type RuleValues } from "./draft";
import { EscalationFields, ReviewerGroupsField } from "./group-fields";

/** Takes addresses as a mail program copies them too: `"Last, First" <name@example.com>; …`. */
function readEmails(text: string): string[] {
  return text
    .replace(/"[^"]*"\s*(?=<)/g, "")
    .split(/[,;]/)
    .flatMap((item) => item.match(/(?<=<)[^<>]+(?=>)/g) ?? item.split(/\s+/))
    .filter(Boolean);
}

const EMAILS = { write: WORDS.write, read: readEmails };

export function ApproverFields({ values }: { values: RuleValues }): ReactNode {
  return (
    <Fieldset legend="Who may approve">
      <div className="grid gap-4 py-2 sm:grid-cols-[9rem_1fr]">
        <TextField
          name="approvals_required"
          label="Approvals needed"
          hint="One per member."
          type="number"
          placeholder="1"
          format={NUMBER}
        />
        <TextField
          name="reviewers"
          label="Reviewers"
          hint="Emails, with commas between. One rejection by any developer or admin ends a hold."
          inputMode="email"
          spellCheck={false}
          autoCapitalize="off"
          placeholder={values.reviewer_groups.length > 0 ? "Only the groups" : "Any developer or admin"}
          format={EMAILS}
        />
        <ReviewerGroupsField />
        <EscalationFields />
      </div>
      <CheckField
        name="forbid_self_review"
        label="Forbid self-review"
        hint="The owner of the calling key cannot approve."
      />
      {asksForReviewers(values) ? (
        <Checkbox
          label="Allow timed grants"
          hint="Not with the demands above: later calls would skip them."
          disabled
          checked={false}
        />
      ) : (
        <CheckField
          name="allow_grants"
          label="Allow timed grants"
          hint="A reviewer may also let the key's next calls to this tool through, for up to 8 hours."
        />
      )}
    </Fieldset>
  );
}
