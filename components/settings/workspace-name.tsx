import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useViewer } from "@/components/data/viewer";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { Section } from "@/components/ui/page-header";

export function WorkspaceName(): ReactNode {
  const { workspace } = useViewer();
  return (
    <Section title="Workspace">
      <Form
        className="card p-4 sm:p-5"
        present={workspace}
        draftId="workspace"
        submit="Save"
        done="Saved"
        onSubmit={async ({ changes: { name }, expected }) =>
          name === undefined || api.put("", { name, expected })
        }
      >
        <TextField
          name="name"
          label="Name"
          hint={`Its id, for the command line and in webhooks, is ${workspace.id}.`}
          required
          className="max-w-sm"
        />
      </Form>
    </Section>
  );
}
