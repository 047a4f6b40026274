import { isShownBy } from "./editable-paths";
import type { NumberedRule } from "./rule-order";
import type { RuleWarning } from "./warnings";

/** A rule with no `show_args` shows what its policy does, so only the two together tell whether a path is shown. */
export function editWarnings(rules: NumberedRule[], policyShowArgs: string[]): RuleWarning[] {
  return rules
    .filter(
      ({ definition: rule }) =>
        rule.enabled && rule.verdict === "pending_approval" && rule.show_args.length === 0,
    )
    .flatMap(({ id, definition: { editable_args: paths = [] } }) =>
      paths.flatMap((path, index): RuleWarning | [] => {
        const message = `Nobody can change ${path}, because neither this rule nor its policy shows it to reviewers.`;
        return isShownBy(path, policyShowArgs)
          ? []
          : { rule_id: id, kind: "review", message, field: ["editable_args", index] };
      }),
    );
}
