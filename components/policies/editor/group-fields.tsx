import { Check, Plus } from "lucide-react";
import { useId, type ReactNode } from "react";
import { useField, useForm } from "@/components/form/context";
import { DurationInput, durationInWords } from "@/components/form/duration-field";
import { FieldNotes } from "@/components/form/field-notes";
import { TextField } from "@/components/form/fields";
import type { Format } from "@/components/form/formats";
import { isAbout } from "@/components/form/issues";
import { Button } from "@/components/ui/button";
import { Field, Input } from "@/components/ui/field";
import { groupNameSchema, MAX_ESCALATION_STEPS } from "@/lib/engine/group-schema";
import { useGroups } from "../use-groups";
import { valueInWords } from "../wording";
import { AddButton, RemoveButton } from "./controls";
import type { StepValues } from "./draft";

const FIRST_WAIT_SECONDS = 900;

/** A group's name may have spaces in it. */
const NAMES: Format<string[]> = {
  write: (names) => names.join(", "),
  read: (text) =>
    text
      .split(/[,;]/)
      .map((name) => name.trim().toLowerCase())
      .filter(Boolean),
};

function Unknown({ names }: { names: string[] }): ReactNode {
  const groups = useGroups();
  const unknown = names
    .flatMap((name) => groupNameSchema.safeParse(name).data ?? [])
    .filter((name) => groups?.every((group) => group.name !== name));
  return (
    unknown.length > 0 && (
      <span className="text-warn wrap-anywhere">There is no group {unknown.join(" or ")} yet. </span>
    )
  );
}

/** Names are typed, because a rule may name a group that an admin has yet to make. */
export function ReviewerGroupsField(): ReactNode {
  const { value: chosen, set } = useField<string[]>("reviewer_groups");
  const groups = useGroups();
  return (
    <div className="col-span-full flex flex-col gap-1.5">
      <TextField
        name="reviewer_groups"
        label="Reviewer groups"
        hint={
          <>
            <Unknown names={chosen} />
            Their members count as reviewers. Admins make groups in Settings.
          </>
        }
        spellCheck={false}
        autoCapitalize="off"
        placeholder="None"
        format={NAMES}
      />
      <div className="flex max-h-24 flex-wrap gap-1.5 overflow-y-auto empty:hidden">
        {groups?.map(({ name }) => (
          <Button
            key={name}
            size="small"
            aria-pressed={chosen.includes(name)}
            className="disabled:hidden"
            onClick={() =>
              set(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name])
            }
          >
            {chosen.includes(name) ? <Check /> : <Plus />} {name}
          </Button>
        ))}
      </div>
    </div>
  );
}

export function EscalationFields(): ReactNode {
  const { issues } = useForm();
  const { value: steps, set } = useField<StepValues[]>("escalation");
  const groups = useGroups();
  const suggestions = useId();
  const isInvalid = (field: string): boolean => issues.some((issue) => isAbout(issue, field));
  const add = (): void => {
    const last = steps.at(-1)?.after_seconds;
    set([...steps, { after_seconds: last ? last * 2 : FIRST_WAIT_SECONDS, group: "" }]);
  };
  return (
    <div className="col-span-full flex flex-col gap-2">
      {steps.length > 0 && (
        <div>
          <p className="font-medium">Escalation</p>
          <p className="text-[13px] text-muted">
            If the hold is still pending that long after it began, the group may decide too, and is notified.
          </p>
        </div>
      )}
      {steps.map((step, index) => {
        const field = `escalation[${index}]`;
        const change = (next: Partial<StepValues>): void => set(steps.with(index, { ...step, ...next }));
        return (
          <div
            key={index}
            role="group"
            aria-label={`Escalation ${index + 1}`}
            className="relative grid gap-3 rounded-lg border p-3 sm:grid-cols-2"
          >
            <Field
              label="After"
              notes={<FieldNotes name={`${field}.after_seconds`} show={durationInWords} />}
            >
              <DurationInput
                label="After"
                value={step.after_seconds}
                invalid={isInvalid(`${field}.after_seconds`)}
                onChange={(after_seconds) => change({ after_seconds })}
              />
            </Field>
            <Field
              label="To the group"
              hint={<Unknown names={[step.group]} />}
              notes={<FieldNotes name={`${field}.group`} />}
            >
              <Input
                list={suggestions}
                spellCheck={false}
                autoCapitalize="off"
                aria-invalid={isInvalid(`${field}.group`)}
                value={step.group}
                onChange={({ target }) => change({ group: target.value })}
              />
            </Field>
            <RemoveButton
              what={`escalation ${index + 1}`}
              className="absolute top-1 right-1 pointer-coarse:-top-0.5"
              onClick={() => set(steps.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <datalist id={suggestions}>
        {groups?.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <FieldNotes<StepValues> name="escalation" show={(step) => valueInWords("escalation", step)} />
      <AddButton className="-ml-2 self-start" disabled={steps.length >= MAX_ESCALATION_STEPS} onAdd={add}>
        Add escalation
      </AddButton>
    </div>
  );
}
