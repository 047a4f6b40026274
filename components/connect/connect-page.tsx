"use client";
import type { ReactNode } from "react";
import { useUrlFilters } from "@/components/data/use-url-filters";
import { CodeBlock } from "@/components/ui/code-block";
import { PageHeader, Section } from "@/components/ui/page-header";
import { Tabs } from "@/components/ui/tabs";
import { FirstCall } from "./first-call";
import { Keys } from "./keys";
import { useSnippetContext } from "./use-snippet-context";
import { SNIPPETS } from "./ways/all";

export function ConnectPage(): ReactNode {
  const context = useSnippetContext();
  const [{ via }, setFilters] = useUrlFilters(["via"]);
  const snippet = SNIPPETS.find(({ id }) => id === via) ?? SNIPPETS[0];
  return (
    <>
      <PageHeader
        title="Connect"
        description="Give each agent a key, and send its tool calls through this server."
      />
      <div className="flex flex-col gap-10">
        <Keys />
        <Section
          title="Send calls"
          description={
            <>
              Put the key in <code className="text-[13px]">HOLDPOINT_KEY</code> first.
            </>
          }
        >
          {SNIPPETS.length > 1 && (
            <Tabs
              label="Way in"
              tabs={SNIPPETS.map(({ id, label }) => ({ value: id, label }))}
              value={snippet?.id ?? ""}
              onChange={(id) => setFilters({ via: id })}
            />
          )}
          <ol className="card divide-y">
            {snippet?.steps.map(({ text, code }, index) => (
              <li key={text} className="grid gap-3 p-4 lg:grid-cols-[18rem_minmax(0,1fr)] lg:gap-6">
                <p className="flex gap-2.5">
                  <span className="grid size-5 shrink-0 place-items-center rounded-full bg-accent-soft text-xs font-semibold text-accent">
                    {index + 1}
                  </span>
                  {text}
                </p>
                <CodeBlock label={`step ${index + 1}`} code={code(context)} />
              </li>
            ))}
          </ol>
          <FirstCall />
        </Section>
      </div>
    </>
  );
}
