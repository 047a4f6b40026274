import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useViewer } from "@/components/shell/viewer";
import { Field, Input } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Section } from "@/components/ui/page-header";

export function WorkspaceName(): ReactNode {
  const { workspace } = useViewer();
  return (
    <Section title="Workspace">
      <div className="card p-4 sm:p-5">
        <Form submit="Save" done="Saved" onSubmit={({ text }) => api.put("", { name: text("name") })}>
          <Field label="Name" hint={`Its id, for the command line and in webhooks, is ${workspace.id}.`}>
            <Input name="name" required defaultValue={workspace.name} className="max-w-sm" />
          </Field>
        </Form>
      </div>
    </Section>
  );
}
