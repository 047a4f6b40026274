import { PackageOpen } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import { usePagedList } from "@/components/data/use-paged-list";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { DialogButton } from "@/components/ui/dialog-button";
import { Field, Input } from "@/components/ui/field";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Empty, Loading, Paged } from "@/components/ui/states";
import type { PresetView } from "@/lib/features/policies/add-preset";
import type { Applied } from "@/lib/features/policies/apply";
import type { DocumentView } from "@/lib/features/policies/versions";
import { ChangesPreview } from "./changes";
import { Sentence } from "./rule-summary";
import { useMayEdit } from "./use-may-edit";
import { usePreview } from "./use-preview";

interface PresetsProps {
  document: DocumentView;
  onApplied: () => void;
}

function Preview({ document, preset, onApplied }: PresetsProps & { preset: PresetView }): ReactNode {
  const [amount, setAmount] = useState(String(preset.amount?.default ?? ""));
  const path = `firewall/policies/${document.id}/presets`;
  const body = { preset: preset.id, position: "auto", ...(preset.amount ? { amount: Number(amount) } : {}) };
  const complete = !preset.amount || amount !== "";
  const { data, error, isFetching } = usePreview<Applied>(path, complete ? { ...body, dry_run: true } : null);
  const apply = useAction(() => api.post(path, { ...body, version: data?.version }).then(onApplied));
  return (
    <div className="flex flex-col gap-4">
      {preset.amount && (
        <Field label={preset.amount.label} className="max-w-xs">
          <Input
            type="number"
            min={0}
            step="any"
            value={amount}
            onChange={(event) => setAmount(event.target.value)}
          />
        </Field>
      )}
      {isFetching && !data && <Loading />}
      {complete && data?.changed && (
        <>
          <ChangesPreview changes={data.changes} />
          <p className="text-[13px] text-muted">
            New rules go where they take effect, below your stricter ones, and can be edited like any other.
          </p>
        </>
      )}
      {complete && data?.changed === false && (
        <Notice tone="good">This policy already has these rules.</Notice>
      )}
      <ErrorNotice error={error ?? apply.error} />
      <Button
        variant="primary"
        className="self-end"
        disabled={!complete || !data?.changed || isFetching || apply.isPending}
        onClick={() => apply.mutate()}
      >
        Add to policy
      </Button>
    </div>
  );
}

export function Presets(props: PresetsProps): ReactNode {
  const writes = useMayEdit(props.document.policy);
  const list = usePagedList<PresetView>([], "firewall/presets");
  return (
    <Section title="Presets" description="Ready-made rules. You see what one adds before anything changes.">
      <Paged list={list} empty={<Empty icon={PackageOpen} title="No presets" />}>
        {(presets) => (
          <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
            {presets.map((preset) => (
              <article key={preset.id} aria-label={preset.name} className="card flex flex-col gap-1 p-4">
                <h3 className="font-semibold">{preset.name}</h3>
                <p className="flex-1 text-muted">{preset.description}</p>
                <div className="mt-3 flex items-center justify-between text-[13px]">
                  <span className="text-muted">
                    {preset.rules.length} {preset.rules.length === 1 ? "rule" : "rules"}
                  </span>
                  <DialogButton
                    size="small"
                    dialog={(close) => (
                      <Dialog wide title={preset.name} description={preset.description} onClose={close}>
                        {writes ? (
                          <Preview {...props} preset={preset} />
                        ) : (
                          preset.rules.map((rule) => (
                            <p key={rule.label} className="mt-2">
                              <Sentence rule={rule} />
                            </p>
                          ))
                        )}
                      </Dialog>
                    )}
                  >
                    Preview
                  </DialogButton>
                </div>
              </article>
            ))}
          </div>
        )}
      </Paged>
    </Section>
  );
}
