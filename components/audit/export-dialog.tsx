import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { withParams } from "@/components/data/api";
import { useResource } from "@/components/data/use-resource";
import { useViewer } from "@/components/data/viewer";
import { buttonClass } from "@/components/ui/button";
import { CodeBlock } from "@/components/ui/code-block";
import { Dialog } from "@/components/ui/dialog";
import { ErrorNotice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";

export function ExportDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { workspace } = useViewer();
  const { data, error } = useResource<{ public_key: string }>([], "audit/key");
  return (
    <Dialog
      wide
      title="Export the log"
      description="Every entry, whatever the filters, with its signatures."
      onClose={onClose}
    >
      <div className="space-y-5">
        <div className="flex flex-wrap gap-2">
          {["jsonl", "csv"].map((format) => (
            <a
              key={format}
              download
              className={buttonClass("secondary", "normal", "hover:bg-sunken max-sm:grow")}
              href={withParams("/api/workspace/audit/export", { format, workspace: workspace.id })}
            >
              <Download />
              Download {format.toUpperCase()}
            </a>
          ))}
        </div>
        <ErrorNotice error={error} />
        {data && (
          <>
            <Section
              title="Public key"
              description="This workspace's Ed25519 key. Give it to an auditor separately from the file."
            >
              <CodeBlock label="the public key" code={data.public_key} />
            </Section>
            <Section title="Verify offline">
              <CodeBlock
                label="the command"
                code={`holdpoint audit verify FILE --public-key ${data.public_key}`}
              />
            </Section>
          </>
        )}
      </div>
    </Dialog>
  );
}
