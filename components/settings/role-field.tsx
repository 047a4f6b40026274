import type { ReactNode } from "react";
import { SelectField } from "@/components/form/fields";
import { ROLES, type Role } from "@/lib/features/access/roles";

export const ROLE_TEXT: Record<Role, { label: string; hint: string }> = {
  viewer: { label: "Viewer", hint: "Reads policies and events." },
  reviewer: {
    label: "Reviewer",
    hint: "Decides the holds that name them or their group, and sees nothing else.",
  },
  developer: {
    label: "Developer",
    hint: "Decides approvals, edits policies and settings, reads the audit log.",
  },
  admin: { label: "Admin", hint: "Does all that a developer does, and manages members and keys." },
};

const CHOICES = ROLES.map((value) => ({ value, ...ROLE_TEXT[value] }));

export function RoleField(): ReactNode {
  return <SelectField name="role" label="Role" choices={CHOICES} />;
}
