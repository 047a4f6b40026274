import { HistoryIcon } from "lucide-react";
import type { ReactNode } from "react";
import { describeActor } from "@/components/audit/wording";
import { usePagedList } from "@/components/data/use-paged-list";
import { Badge } from "@/components/ui/badge";
import { DialogButton } from "@/components/ui/dialog-button";
import { Section } from "@/components/ui/page-header";
import { Person } from "@/components/ui/person";
import { Empty, Paged } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import type { DocumentView, VersionView } from "@/lib/features/policies/versions";
import { Changes } from "./changes";
import { RestoreDialog } from "./restore-dialog";
import { useMayEdit } from "./use-may-edit";

function Author({ actor }: { actor: VersionView["actor"] }): ReactNode {
  if (actor.type !== "member") return describeActor(actor);
  return (
    <>
      <Person {...actor} />
      {actor.via && ` · ${actor.via}`}
    </>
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
                  <p className="text-[13px] text-muted wrap-anywhere">
                    <Author actor={actor} />
                  </p>
                  <p className="text-[13px] text-muted">
                    <RelativeTime at={at} />
                  </p>
                </div>
                <Changes changes={changes} />
                {writes && version !== document.version && (
                  <DialogButton
                    size="small"
                    className="justify-self-start md:justify-self-end"
                    dialog={(close) => <RestoreDialog document={document} to={version} onClose={close} />}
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
