import { useState, type ReactNode } from "react";
import { useField } from "@/components/form/context";
import { FieldNotes } from "@/components/form/field-notes";
import { Checkbox, Fieldset, Input } from "@/components/ui/field";
import { Person } from "@/components/ui/person";
import type { MemberView } from "@/lib/features/access/members";
import { can } from "@/lib/features/access/roles";
import { ROLE_TEXT } from "../role-field";

/** More than fit without scrolling. */
const SEARCHED_FROM = 6;

export function MembersField({ members }: { members: MemberView[] }): ReactNode {
  const { value: emails, set } = useField<string[]>("members");
  const [search, setSearch] = useState("");
  const wanted = search.trim().toLowerCase();
  const found = members.filter(({ name, email }) => `${name} ${email}`.toLowerCase().includes(wanted));
  // Someone who was ticked and has left since must stay in view, or the group could not be saved.
  const gone = emails.filter((email) => !members.some((member) => member.email === email));
  const box = (email: string, label: ReactNode, hint: string): ReactNode => (
    <Checkbox
      key={email}
      label={label}
      hint={hint}
      checked={emails.includes(email)}
      onChange={({ target }) =>
        set(target.checked ? [...emails, email].sort() : emails.filter((each) => each !== email))
      }
    />
  );
  return (
    <Fieldset legend="Members">
      {members.length >= SEARCHED_FROM && (
        <Input
          type="search"
          aria-label="Find a member"
          placeholder="Find a member"
          className="mt-1 mb-2"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      )}
      <div className="mt-1 max-h-60 overflow-y-auto rounded-lg border px-3 py-2">
        {gone.map((email) => box(email, email, "No longer a member"))}
        {found.map(({ name, email, role }) =>
          box(
            email,
            <Person {...{ name, email }} />,
            ROLE_TEXT[role].label + (can(role, "approvals:decide") ? "" : ", and so cannot approve"),
          ),
        )}
        {found.length === 0 && <p className="text-muted">No member matches.</p>}
      </div>
      <p className="text-[13px] text-muted">Someone you have invited appears here once they have joined.</p>
      <FieldNotes name="members" />
    </Fieldset>
  );
}
