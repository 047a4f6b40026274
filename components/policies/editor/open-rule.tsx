import { ArrowLeft } from "lucide-react";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import type { DocumentView } from "@/lib/policies/versions";
import type { RuleView } from "@/lib/policies/view";
import { useMayEdit } from "../use-may-edit";
import { BLANK_RULE, definitionOf } from "./draft";
import { RuleEditor } from "./rule-editor";

interface OpenProps {
  document: DocumentView;
  address: { rule: string; tool: string; skill: string };
  onClose: () => void;
}

function StoredRule({ document, address, onClose }: OpenProps): ReactNode {
  const path = `firewall/rules/${encodeURIComponent(address.rule)}`;
  // Never cached: a draft must not start from an old version.
  const query = useQuery({
    queryKey: [path],
    queryFn: () => api.get<RuleView>(path),
    gcTime: 0,
    meta: { topics: ["config"] },
  });
  return (
    <Loaded query={query}>
      {(stored) => (
        <RuleEditor document={document} stored={stored} first={definitionOf(stored)} onClose={onClose} />
      )}
    </Loaded>
  );
}

export function OpenRule(props: OpenProps): ReactNode {
  const { document, address, onClose } = props;
  const writes = useMayEdit(document.policy);
  const first = {
    ...BLANK_RULE,
    tool_name_glob: address.tool,
    skill_name_glob: address.skill,
    show_args: ["$"],
    priority: document.policy.rules.at(-1)?.priority ?? BLANK_RULE.priority,
  };
  return (
    <>
      <Button variant="ghost" size="small" className="mb-1 -ml-2 max-w-full" onClick={onClose}>
        <ArrowLeft /> <span className="truncate">{document.policy.name}</span>
      </Button>
      <PageHeader title={!address.rule ? "New rule" : writes ? "Edit rule" : "Rule"} />
      {address.rule ? (
        <StoredRule {...props} />
      ) : (
        <RuleEditor document={document} first={first} onClose={onClose} />
      )}
    </>
  );
}
