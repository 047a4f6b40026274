import { setTimeout as sleep } from "node:timers/promises";
import type { Member } from "../support/member";

/** Decides each hold that appears while the work goes on. Gives the work's result and the holds, oldest first. */
export async function reviewing<Result>(
  admin: Member,
  decide: (id: string) => unknown,
  work: Promise<Result>,
) {
  let isDone = false;
  const ids: string[] = [];
  work.catch(() => {}).finally(() => (isDone = true));
  while (!isDone) {
    for (const { id } of await admin.list("firewall/approvals")) {
      ids.push(id);
      await decide(id);
    }
    await sleep(100);
  }
  const results = await work;
  return { results, holds: await Promise.all(ids.map((id) => admin.get(`firewall/approvals/${id}`))) };
}

export const approving = <Result>(admin: Member, work: Promise<Result>) =>
  reviewing(admin, (id) => admin.approve(id), work);

/** Approves with "reviewed" for "original", in each argument that may be edited. */
export const rewording = (admin: Member) => async (id: string) => {
  const { shown_args: shown, editable_args: paths } = await admin.get(`firewall/approvals/${id}`);
  const args = JSON.parse(shown[0].json);
  const edits = paths.map((path) => [path, args[path.slice(2)].replace("original", "reviewed")]);
  await admin.edit(id, Object.fromEntries(edits));
};
