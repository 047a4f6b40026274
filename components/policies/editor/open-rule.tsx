import { ArrowLeft } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import type { DocumentView } from "@/lib/features/policies/versions";
import { useMayEdit } from "../use-may-edit";
import { RuleEditor } from "./rule-editor";
import { useRuleDraft, type RuleAddress } from "./use-rule-draft";

interface OpenProps {
  document: DocumentView;
  address: RuleAddress;
  /** Given the id of the rule that was added, if one was. */
  onClose: (addedId?: number) => void;
}

export function OpenRule({ document, address, onClose }: OpenProps): ReactNode {
  const writes = useMayEdit(document.policy);
  const editing = useRuleDraft(document, address);
  return (
    <>
      <Button variant="ghost" size="small" className="mb-1 -ml-2 max-w-full" onClick={() => onClose()}>
        <ArrowLeft /> <span className="truncate">{document.policy.name}</span>
      </Button>
      <PageHeader title={!address.rule ? "New rule" : writes ? "Edit rule" : "Rule"} />
      {address.rule && !editing.stored && !editing.opened ? (
        <Notice>
          This rule is not in the policy. If it was deleted, the History tab shows what it said.
        </Notice>
      ) : (
        <RuleEditor document={document} {...editing} onClose={onClose} />
      )}
    </>
  );
}
