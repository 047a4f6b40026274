import { StartupError } from "@/lib/base/runtime/startup-error";
import { ApiError } from "@/lib/base/wire/error";
import type { Page } from "@/lib/base/wire/page";
import type { MemberView } from "@/lib/features/access/members";
import type { ToolView } from "@/lib/features/events/tools";
import type { GroupView } from "@/lib/features/groups/view";
import type { KeyView } from "@/lib/features/keys/view";
import type { PolicyDocument } from "@/lib/features/policies/document";
import { teamOf } from "@/lib/features/policies/team";
import type { SettingsView } from "@/lib/features/settings/view";
import type { PolicyFile } from "@/lib/programs/policy-file/read";
import { warningsOf, type FileWarning, type Workspace } from "@/lib/programs/policy-file/warnings";
import type { MemberClient } from "./member-client";
import { printable } from "./printable";

async function readWorkspace(
  client: MemberClient,
  { is_default }: PolicyDocument,
  policyId: number | null,
): Promise<Workspace> {
  const [tools, members, groups, keys, settings] = await Promise.all([
    client.send<Page<ToolView>>("GET", "firewall/tools?limit=200"),
    client.list<MemberView>("members"),
    client.list<GroupView>("groups"),
    client.list<KeyView>("keys"),
    client.send<SettingsView>("GET", "firewall/settings"),
  ]);
  // After a dry run the policy is not yet in force for the keys that it would judge.
  const judged = keys.filter(({ policy_id: own, policy_in_force: inForce }) =>
    own !== null && own === inForce?.id
      ? own === policyId
      : is_default || (policyId !== null && [own, inForce?.id].includes(policyId)),
  );
  return {
    // Part of the list of tools would give false warnings.
    toolsSeen: tools.next_cursor ? [] : tools.data.map((tool) => tool.tool_name),
    team: teamOf({ members, groups, keys: judged, settings }, Date.now()),
  };
}

/** The policy has been applied by now, so a read that fails is one more warning and not an error. */
export async function warningsOnServer(
  client: MemberClient,
  policyFile: PolicyFile,
  policyId: number | null,
): Promise<FileWarning[]> {
  try {
    return warningsOf(policyFile, await readWorkspace(client, policyFile.document, policyId));
  } catch (error) {
    if (!(error instanceof ApiError || error instanceof StartupError)) throw error;
    const message = `Tool names and reviewers were not checked. ${error.message}`;
    return [
      ...warningsOf(policyFile),
      { file: policyFile.file, line: 1, kind: "unchecked", rule: null, message },
    ];
  }
}

/** On standard error, in the form that editors and CI turn into a link. */
export function printWarnings(warnings: FileWarning[]): void {
  for (const { file, line, rule, message } of warnings) {
    const about = rule === null ? "" : `rule ${JSON.stringify(rule)}: `;
    console.error(printable(`${file}:${line}: warning: ${about}${message}`));
  }
}
