import type { ReactNode } from "react";
import { Checkbox, Field, Input, Textarea } from "@/components/ui/field";
import type { FormValues } from "@/components/ui/form";
import type { McpServerView } from "@/lib/integrations/mcp-server-view";

function readHeaders(text: string): Record<string, string> {
  const headers = new Map<string, string>();
  for (const [index, line] of text.split("\n").entries()) {
    if (!line.trim()) continue;
    const colon = line.indexOf(":");
    const name = line.slice(0, Math.max(colon, 0)).trim();
    if (!name) throw new Error(`Headers: write line ${index + 1} as "Name: value".`);
    if (headers.has(name)) throw new Error(`Headers: ${name} is given twice.`);
    headers.set(name, line.slice(colon + 1));
  }
  return Object.fromEntries(headers);
}

export function readMcpServer({ text, raw, checked }: FormValues): object {
  const replaces = text("headers") !== "" || checked("clear_headers");
  return {
    name: text("name"),
    url: text("url"),
    headers: replaces ? readHeaders(raw("headers")) : undefined,
  };
}

export function McpServerFields({ old }: { old?: McpServerView }): ReactNode {
  const stored = old?.header_names.join(", ");
  return (
    <>
      <Field label="Name" hint="Clients and rules see its tools as <name>.<tool>.">
        <Input name="name" required placeholder="billing" defaultValue={old?.name} />
      </Field>
      <Field label="URL" hint="Its Streamable HTTP endpoint.">
        <Input name="url" type="url" required placeholder="https://example.com/mcp" defaultValue={old?.url} />
      </Field>
      <Field
        label="Headers (optional)"
        hint={
          stored
            ? `Stored: ${stored}. Leave this empty to keep them, or replace them all.`
            : "One a line. Stored encrypted, and never shown again."
        }
      >
        <Textarea
          name="headers"
          rows={2}
          autoComplete="off"
          spellCheck={false}
          placeholder="Authorization: Bearer …"
          className="font-mono"
        />
      </Field>
      {stored && <Checkbox name="clear_headers" label="Remove the stored headers" />}
    </>
  );
}
