import { applyEdits, format } from "jsonc-parser";
import type { JsonObject } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { StartupError } from "@/lib/base/runtime/startup-error";
import type { PolicyView } from "@/lib/features/policies/view";
import { toFileFields } from "@/lib/programs/policy-file/export";
import { writeYaml } from "@/lib/programs/policy-file/yaml";
import { MemberClient } from "./member-client";

function choose(policies: PolicyView[], name: string | undefined): PolicyView {
  const [only] = policies;
  if (!only) throw new StartupError("This workspace has no policy.");
  if (name === undefined && policies.length === 1) return only;
  const found = policies.find((policy) => (name === undefined ? policy.is_default : policy.name === name));
  if (found) return found;
  const problem =
    name === undefined ? "No policy is the default" : `No policy is named ${JSON.stringify(name)}`;
  throw new StartupError(
    `${problem}. Name one of ${policies.map((policy) => JSON.stringify(policy.name)).join(", ")}.`,
  );
}

export async function exportPolicy(name: string | undefined, options: { json?: boolean }): Promise<void> {
  const client = new MemberClient();
  const { id } = choose(await client.list<PolicyView>("firewall/policies"), name?.trim());
  const { policy } = await client.send<{ policy: JsonObject }>("GET", `firewall/policies/${id}/document`);
  const fields = toFileFields(policy);
  if (!options.json) return void process.stdout.write(writeYaml(fields));
  const json = stringifyJson(fields);
  console.log(applyEdits(json, format(json, undefined, { insertSpaces: true, tabSize: 2 })));
}
