import { useState, type ReactNode } from "react";
import { Field, Select } from "@/components/ui/field";
import type { Role } from "@/lib/access/roles";

export const ROLE_TEXT: Record<Role, { label: string; hint: string }> = {
  viewer: { label: "Viewer", hint: "Reads policies and events." },
  developer: {
    label: "Developer",
    hint: "Decides approvals, edits policies and settings, reads the audit log.",
  },
  admin: { label: "Admin", hint: "Does all that a developer does, and manages members and keys." },
};

export function RoleField({ initial }: { initial: Role }): ReactNode {
  const [role, setRole] = useState(initial);
  return (
    <Field label="Role" hint={ROLE_TEXT[role].hint}>
      <Select name="role" value={role} onChange={(event) => setRole(event.target.value as Role)}>
        {Object.entries(ROLE_TEXT).map(([value, { label }]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
    </Field>
  );
}
