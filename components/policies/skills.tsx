import { Plus, Puzzle } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { useViewer } from "@/components/data/viewer";
import { TextField } from "@/components/form/fields";
import { ConfirmButton, FormDialog } from "@/components/form/form-dialog";
import { AgentText } from "@/components/ui/agent-text";
import { DialogButton } from "@/components/ui/dialog-button";
import { Section } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { Table, type Column } from "@/components/ui/table";
import type { SkillView } from "@/lib/features/policies/view";
import { ShowArgsField } from "./show-args-field";
import { ModeBadge, ModeField, MODES } from "./skill-mode";

const COLUMNS: Column<SkillView>[] = [
  {
    header: "Skill",
    cell: ({ name }) => (
      <>
        {" "}
        <code>
          <AgentText text={name} />
        </code>
        {name.includes("*") && (
          <p className="text-[13px] text-warn">A * is no pattern here: only this exact name matches.</p>
        )}
      </>
    ),
  },
  { header: "Mode", cell: ({ mode }) => <ModeBadge mode={mode} /> },
  { header: "Effect", cell: ({ mode }) => <span className="text-muted">{MODES[mode].effect}</span> },
];

const NEW_SKILL = { name: "", mode: "quarantine", show_args: ["$"] };

function AddSkill({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <FormDialog
      title="Add a skill"
      submit="Save"
      present={NEW_SKILL}
      draftId="new-skill"
      onSubmit={({ values }) => api.post("firewall/skills", { ...values, only_new: true })}
      onClose={onClose}
    >
      <TextField name="name" label="Name" hint="The exact skill_name that its calls carry." required />
      <ModeField />
      <ShowArgsField />
    </FormDialog>
  );
}

function EditSkill({ skill, onClose }: { skill: SkillView; onClose: () => void }): ReactNode {
  const { id, name, mode } = skill;
  return (
    <FormDialog
      title="Edit skill"
      description={<AgentText text={name} />}
      submit="Save"
      present={skill}
      draftId={`firewall/skills/${id}`}
      // The route always takes a mode, so the one on the screen must still be the server's.
      onSubmit={({ changes, expected }) =>
        api.post("firewall/skills", { name, mode, ...changes, expected: { mode, ...expected } })
      }
      onClose={onClose}
    >
      <ModeField />
      <ShowArgsField />
    </FormDialog>
  );
}

function actions(skill: SkillView): ReactNode {
  return (
    <>
      <DialogButton
        variant="ghost"
        size="small"
        dialog={(close) => <EditSkill skill={skill} onClose={close} />}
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
          <DialogButton dialog={(close) => <AddSkill onClose={close} />}>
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
