import { policyInForce, type PolicyInForce } from "../in-force";
import type { Configuration } from "./configuration";

/** Calls that are judged differently after a change: by another policy, an edited one, or under another name. */
export interface Shift {
  before: PolicyInForce | null;
  after: PolicyInForce | null;
  /** Empty where only keys made later would be judged so. */
  keys: Configuration["keys"];
  renamed?: { from: string; to: string };
}

const versionOf = (policy: PolicyInForce | null): string => `${policy?.id}@${policy?.version}`;

/** Keys that go from the same policy to the same policy share a shift, so each pair is compared once. */
export function shiftsOf(before: Configuration, after: Configuration): Shift[] {
  const pairs = new Map<string, Shift>();
  const pairOf = (formerId: number | null, presentId: number | null): Shift => {
    const [from, to] = [policyInForce(before.policies, formerId), policyInForce(after.policies, presentId)];
    const name = `${from?.id} ${to?.id}`;
    const pair = pairs.get(name) ?? { before: from, after: to, keys: [] };
    pairs.set(name, pair);
    return pair;
  };
  pairOf(null, null);
  const formerKeys = new Map(before.keys.map((key) => [key.id, key]));
  for (const key of after.keys) {
    const former = formerKeys.get(key.id);
    if (former && key.live) pairOf(former.policyId, key.policyId).keys.push(key);
  }

  const formerNames = new Map(before.servers.map(({ id, name }) => [id, name]));
  const renames = after.servers
    .map(({ id, name }) => ({ from: formerNames.get(id) ?? name, to: name }))
    .filter(({ from, to }) => from !== to);
  return [...pairs.values()].flatMap((pair) => [
    ...(versionOf(pair.before) === versionOf(pair.after) ? [] : [pair]),
    ...renames.map((renamed) => ({ ...pair, renamed })),
  ]);
}
