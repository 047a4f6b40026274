import type { ReactNode } from "react";
import { Checkbox, Field, Fieldset, Input } from "@/components/ui/field";
import { hasDemands } from "@/lib/engine/hold-terms";
import type { FieldsProps } from "./verdict-fields";

/** Takes addresses as a mail program copies them too: `"Last, First" <name@example.com>; …`. */
function readEmails(text: string): string[] {
  return text
    .replace(/"[^"]*"\s*(?=<)/g, "")
    .split(/[,;]/)
    .flatMap((item) => item.match(/(?<=<)[^<>]+(?=>)/g) ?? item.split(/\s+/))
    .filter(Boolean);
}

export function ApproverFields({ draft, set }: FieldsProps): ReactNode {
  const demanding = hasDemands(draft);
  return (
    <Fieldset legend="Who may approve">
      <div className="grid gap-4 py-2 sm:grid-cols-[9rem_1fr]">
        <Field label="Approvals needed" hint="One per member.">
          <Input
            type="number"
            min={1}
            max={20}
            placeholder="1"
            defaultValue={draft.approvals_required}
            onChange={({ target }) => set({ approvals_required: Number(target.value || 1) })}
          />
        </Field>
        <Field
          label="Reviewers"
          hint="Emails, with commas between. One rejection by any developer or admin ends a hold."
        >
          <Input
            inputMode="email"
            spellCheck={false}
            autoCapitalize="off"
            placeholder="Any developer or admin"
            defaultValue={draft.reviewers.join(", ")}
            onChange={({ target }) => set({ reviewers: readEmails(target.value) })}
          />
        </Field>
      </div>
      <Checkbox
        label="Forbid self-review"
        hint="The owner of the calling key cannot approve."
        checked={draft.forbid_self_review}
        onChange={({ target }) => set({ forbid_self_review: target.checked })}
      />
      <Checkbox
        label="Allow timed grants"
        hint={
          demanding
            ? "Not with the demands above: later calls would skip them."
            : "A reviewer may also let the key's next calls to this tool through, for up to 8 hours."
        }
        disabled={demanding}
        checked={draft.allow_grants && !demanding}
        onChange={({ target }) => set({ allow_grants: target.checked })}
      />
    </Fieldset>
  );
}
