import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api, ApiError } from "@/components/data/api";
import { FormDialog } from "@/components/form/form-dialog";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import type { Applied } from "@/lib/features/policies/apply";
import type { DocumentView } from "@/lib/features/policies/versions";
import { ChangesPreview } from "./changes";
import { fieldName, valueInWords } from "./wording";

const NOT_RESTORED = ["name", "enabled", "is_default", "protected"] as const;

interface RestoreProps {
  document: DocumentView;
  to: number;
  onClose: () => void;
}

type Policy = DocumentView["policy"];
type Preview = { applied: Applied; old: Policy; now: Policy };

function Differences({ now, applied, old }: Preview): ReactNode {
  return (
    <>
      {old.shadow_mode && !now.shadow_mode && (
        <Notice tone="warn">This turns shadow mode on: the policy will hold and deny nothing.</Notice>
      )}
      {applied.changed ? (
        <ChangesPreview changes={applied.changes} />
      ) : (
        <Notice>The rules and these settings are already as they were then.</Notice>
      )}
      {NOT_RESTORED.filter((field) => old[field] !== now[field]).map((field) => (
        <Notice key={field}>
          Not restored: {fieldName(field)} was “{valueInWords(field, old[field])}” then, and stays “
          {valueInWords(field, now[field])}”. Change it in Policy settings.
        </Notice>
      ))}
    </>
  );
}

export function RestoreDialog({ document, to, onClose }: RestoreProps): ReactNode {
  const path = `firewall/policies/${document.id}`;
  // The preview stands still: a version saved while it is open was not among those the member chose to undo.
  const preview = useQuery({
    queryKey: [path, "restore", to],
    queryFn: async (): Promise<Preview> => {
      const applied = await api.post<Applied>(`${path}/restore`, { to_version: to, dry_run: true });
      const at = async (version: number): Promise<Policy> =>
        (await api.get<DocumentView>(`${path}/document`, { version })).policy;
      const [old, now] = await Promise.all([at(to), at(applied.version)]);
      return { applied, old, now };
    },
    staleTime: "static",
    gcTime: 0,
  });
  const previewed = preview.data?.applied;
  const restore = async (): Promise<void> => {
    if (!previewed) throw new Error("Wait for the preview, then restore.");
    await api
      .post(`${path}/restore`, { to_version: to, version: previewed.version })
      .catch((error: unknown) => {
        if (!(error instanceof ApiError && error.status === 409)) throw error;
        void preview.refetch();
        throw new Error("Not restored: someone else changed this policy meanwhile. Check the new preview.");
      });
  };
  return (
    <FormDialog
      wide
      title={`Restore version ${to}?`}
      description="This brings back the rules, the default verdict, shadow mode and the arguments shown, as a new version. The policy's name, and whether it is enabled, the default or protected, stay as they are."
      submit="Restore"
      onSubmit={restore}
      onClose={onClose}
    >
      <Loaded query={preview}>{(data) => <Differences {...data} />}</Loaded>
    </FormDialog>
  );
}
