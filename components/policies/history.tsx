import { HistoryIcon } from "lucide-react";
import { useState, type ReactNode } from "react";
import { describeActor } from "@/components/audit/wording";
import { api } from "@/components/data/api";
import { usePagedList } from "@/components/data/use-paged-list";
import { Badge } from "@/components/ui/badge";
import { FormDialog } from "@/components/ui/dialog";
import { DialogButton } from "@/components/ui/dialog-button";
import { Section } from "@/components/ui/page-header";
import { Empty, Paged } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import type { DocumentView, VersionView } from "@/lib/policies/versions";
import { Changes } from "./changes";
import { useMayEdit } from "./use-may-edit";

function Restore({
  document,
  to,
  onClose,
}: {
  document: DocumentView;
  to: number;
  onClose: () => void;
}): ReactNode {
  // A version saved while this is open was not among those the member chose to undo.
  const [version] = useState(document.version);
  return (
    <FormDialog
      title={`Restore version ${to}?`}
      description="The rules and settings go back to how they were then, as a new version. The history keeps everything in between."
      submit="Restore"
      onSubmit={() => api.post(`firewall/policies/${document.id}/restore`, { to_version: to, version })}
      onClose={onClose}
    />
  );
}

export function History({ document }: { document: DocumentView }): ReactNode {
  const writes = useMayEdit(document.policy);
  const list = usePagedList<VersionView>(["config"], `firewall/policies/${document.id}/versions`);
  return (
    <Section title="History" description="Every version of this policy, newest first.">
      <Paged list={list} empty={<Empty icon={HistoryIcon} title="No versions yet" />}>
        {(versions) => (
          <div className="card divide-y">
            {versions.map(({ version, at, actor, changes }) => (
              <article
                key={version}
                aria-label={`Version ${version}`}
                className="grid gap-x-6 gap-y-3 p-4 md:grid-cols-[14rem_minmax(0,1fr)_5rem]"
              >
                <div>
                  <h3 className="font-medium">
                    Version {version} {version === document.version && <Badge tone="accent">Current</Badge>}
                  </h3>
                  <p className="text-[13px] text-muted wrap-anywhere">{describeActor(actor)}</p>
                  <p className="text-[13px] text-muted">
                    <RelativeTime at={at} />
                  </p>
                </div>
                <Changes changes={changes} />
                {writes && version !== document.version && (
                  <DialogButton
                    size="small"
                    className="justify-self-start md:justify-self-end"
                    dialog={(close) => <Restore document={document} to={version} onClose={close} />}
                  >
                    Restore
                  </DialogButton>
                )}
              </article>
            ))}
          </div>
        )}
      </Paged>
    </Section>
  );
}
