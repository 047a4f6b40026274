import { useSortable } from "@dnd-kit/sortable";
import clsx from "clsx";
import { ArrowUpDown, GripVertical } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ruleAddress } from "@/components/data/addresses";
import { AgentText } from "@/components/ui/agent-text";
import { ruleName } from "@/components/ui/api-wording";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { RuleWarning } from "@/lib/engine/warnings";
import { RuleBadge, Sentence, Warnings, type ListedRule } from "./rule-summary";

interface RowProps {
  policyId: number;
  rule: ListedRule;
  position: number;
  warnings: RuleWarning[];
  justAdded: boolean;
  /** Absent where the rule cannot be moved. */
  onChoosePosition?: () => void;
}

export function RuleRow({
  policyId,
  rule,
  position,
  warnings,
  justAdded,
  onChoosePosition,
}: RowProps): ReactNode {
  const { attributes, listeners, setNodeRef, setActivatorNodeRef, transform, transition, isDragging } =
    useSortable({ id: rule.id, disabled: !onChoosePosition });
  const name = ruleName(rule.label);
  return (
    <li
      ref={setNodeRef}
      style={{ transform: transform ? `translateY(${transform.y}px)` : undefined, transition }}
      className={clsx(
        "flex items-start gap-2 py-3 pr-2 first:rounded-t-xl",
        onChoosePosition ? "pl-1" : "pl-4",
        isDragging && "relative z-10 rounded-xl bg-surface shadow-lg ring-1 ring-line",
      )}
    >
      {onChoosePosition && (
        <button
          type="button"
          ref={setActivatorNodeRef}
          {...attributes}
          {...listeners}
          aria-label={`Drag ${name}`}
          className="-my-1.5 -mr-1.5 flex h-8 w-7 shrink-0 cursor-grab touch-none items-center justify-center rounded-md text-muted hover:text-ink active:cursor-grabbing pointer-coarse:-my-3 pointer-coarse:h-11 pointer-coarse:w-9"
        >
          <GripVertical className="size-4" />
        </button>
      )}
      <span className="min-w-4 text-xs leading-5 text-muted tabular-nums">{position}</span>
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap items-center gap-x-2">
          <Link
            prefetch={false}
            href={ruleAddress(policyId, rule.id)}
            className="min-w-0 font-medium underline decoration-edge underline-offset-4 hover:text-accent"
          >
            <AgentText text={name} />
          </Link>
          <RuleBadge verdict={rule.verdict} />
          {!rule.enabled && <Badge>Off</Badge>}
          {justAdded && <Badge tone="accent">New</Badge>}
        </p>
        <p className="mt-1 line-clamp-4 text-muted">
          <Sentence rule={rule} />
        </p>
        <Warnings warnings={warnings} />
      </div>
      {onChoosePosition && (
        <Button
          variant="ghost"
          size="small"
          className="-my-1"
          aria-haspopup="dialog"
          aria-label={`Move ${name}`}
          onClick={onChoosePosition}
        >
          <ArrowUpDown /> <span className="max-sm:hidden">Move</span>
        </Button>
      )}
    </li>
  );
}
