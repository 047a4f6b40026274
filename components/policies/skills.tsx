import { Plus, Puzzle } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { useViewer } from "@/components/shell/viewer";
import { AgentText } from "@/components/ui/agent-text";
import { FormDialog } from "@/components/ui/dialog";
import { ConfirmButton, DialogButton } from "@/components/ui/dialog-button";
import { Checkbox, Field, Input } from "@/components/ui/field";
import { Section } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import type { SkillView } from "@/lib/policies/view";
import { ModeBadge, ModeField, MODES } from "./skill-mode";

const COLUMNS: Column<SkillView>[] = [
  {
    header: "Skill",
    cell: ({ name }) => (
      <code>
        <AgentText text={name} />
      </code>
    ),
  },
  { header: "Mode", cell: ({ mode }) => <ModeBadge mode={mode} /> },
  { header: "Effect", cell: ({ mode }) => <span className="text-muted">{MODES[mode].effect}</span> },
];

function SkillForm({ skill, onClose }: { skill?: SkillView; onClose: () => void }): ReactNode {
  const shown = skill?.show_args.length ? skill.show_args : ["$"];
  return (
    <FormDialog
      title={skill ? "Edit skill" : "Add a skill"}
      submit="Save"
      onClose={onClose}
      onSubmit={({ text, checked }) =>
        api.post("firewall/skills", {
          name: text("name"),
          mode: text("mode"),
          show_args: checked("show") ? shown : [],
        })
      }
    >
      <Field label="Name" hint="The skill_name that its calls carry.">
        <Input name="name" required readOnly={Boolean(skill)} defaultValue={skill?.name} />
      </Field>
      <ModeField mode={skill?.mode} />
      <Checkbox
        name="show"
        label="Show arguments to reviewers"
        defaultChecked={skill?.show_args.length !== 0}
      />
    </FormDialog>
  );
}

function actions(skill: SkillView): ReactNode {
  return (
    <>
      <DialogButton
        variant="ghost"
        size="small"
        dialog={(close) => <SkillForm skill={skill} onClose={close} />}
      >
        Edit
      </DialogButton>
      <ConfirmButton
        label="Remove"
        title={`Remove ${skill.name}?`}
        description="Its calls will be judged by the rules alone."
        onConfirm={() => api.delete(`firewall/skills/${skill.id}`)}
      />
    </>
  );
}

export function Skills(): ReactNode {
  const writes = useViewer().may("policies:write");
  return (
    <Section
      title="Skills"
      description="A skill's mode holds under every policy, and in shadow mode too."
      actions={
        writes && (
          <DialogButton dialog={(close) => <SkillForm onClose={close} />}>
            <Plus /> Add a skill
          </DialogButton>
        )
      }
    >
      <Paged
        list={usePagedList<SkillView>(["config"], "firewall/skills")}
        empty={
          <Empty
            icon={Puzzle}
            title="No skill is restricted"
            description="Quarantine a skill that you do not trust yet, and each of its calls waits for a person."
          />
        }
      >
        {(rows) => (
          <Table
            label="Skills"
            rows={rows}
            rowKey={({ id }) => id}
            columns={COLUMNS}
            actions={writes ? actions : undefined}
          />
        )}
      </Paged>
    </Section>
  );
}
