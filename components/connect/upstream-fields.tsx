import { Plus, X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox, Field, Fieldset, Input } from "@/components/ui/field";
import type { FormValues } from "@/components/ui/form";
import type { Price, UpstreamView } from "@/lib/integrations/upstream-view";

const CENTS = { type: "number", min: 0, step: "any", required: true };

export function readUpstream({ text, list, checked }: FormValues): object {
  const [inputs, outputs] = [list("price_input"), list("price_output")];
  return {
    name: text("name"),
    base_url: text("base_url"),
    api_key: text("api_key") || (checked("clear_key") ? "" : undefined),
    models: text("models")
      .split(/[\s,]+/)
      .filter(Boolean),
    prices: list("price_model").map((model, index) => ({
      model,
      input_cents_per_million: Number(inputs[index]),
      output_cents_per_million: Number(outputs[index]),
    })),
  };
}

function Prices({ prices }: { prices: Price[] }): ReactNode {
  const [rows, setRows] = useState<(Partial<Price> & { key: number })[]>(
    prices.map((price, key) => ({ ...price, key })),
  );
  return (
    <Fieldset legend="Prices (optional)">
      <p className="text-[13px] text-muted">In cents per million tokens, for rules that cap cost.</p>
      {rows.map((row) => (
        <div
          key={row.key}
          className="grid grid-cols-[1fr_1fr_auto] items-end gap-2 py-1 text-[13px] sm:grid-cols-[3fr_2fr_2fr_auto]"
        >
          <Field label="Model" className="max-sm:col-span-3">
            <Input name="price_model" required defaultValue={row.model} />
          </Field>
          <Field label="Input">
            <Input name="price_input" {...CENTS} defaultValue={row.input_cents_per_million} />
          </Field>
          <Field label="Output">
            <Input name="price_output" {...CENTS} defaultValue={row.output_cents_per_million} />
          </Field>
          <Button
            variant="ghost"
            aria-label="Remove price"
            onClick={() => setRows(rows.filter((each) => each !== row))}
          >
            <X />
          </Button>
        </div>
      ))}
      <Button size="small" onClick={() => setRows([...rows, { key: (rows.at(-1)?.key ?? 0) + 1 }])}>
        <Plus /> Add a price
      </Button>
    </Fieldset>
  );
}

export function UpstreamFields({ old }: { old?: UpstreamView }): ReactNode {
  return (
    <>
      <Field label="Name">
        <Input name="name" required placeholder="OpenAI" defaultValue={old?.name} />
      </Field>
      <Field label="Base URL">
        <Input
          name="base_url"
          type="url"
          required
          placeholder="https://api.openai.com/v1"
          defaultValue={old?.base_url}
        />
      </Field>
      <Field
        label="API key"
        hint={
          old?.api_key_set
            ? "One is stored. Leave this empty to keep it."
            : "Stored encrypted, and never shown again."
        }
      >
        <Input name="api_key" type="password" autoComplete="new-password" />
      </Field>
      {old?.api_key_set && <Checkbox name="clear_key" label="Remove the stored key" />}
      <Field
        label="Models (optional)"
        hint="Names or globs, with commas between. With none, it serves any model."
      >
        <Input name="models" placeholder="gpt-*, o3" defaultValue={old?.models.join(", ")} />
      </Field>
      <Prices prices={old?.prices ?? []} />
    </>
  );
}
