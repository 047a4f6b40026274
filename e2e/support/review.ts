import { sharedServer } from "./fixtures";
import type { Member } from "./member";
import { until } from "./wait";

/** Waits until that many calls are held, and gives their approvals. */
export const heldCalls = (admin: Member, count = 1) =>
  until(`${count} held`, async () => {
    const pending = await admin.list("firewall/approvals");
    return pending.length >= count ? pending : undefined;
  });

export async function approveNext(admin: Member) {
  const [approval] = await heldCalls(admin);
  return admin.approve(approval.id);
}

/** The environment of a program that acts as this agent. */
export const agentEnv = ({ key }: { key: string }) => ({
  HOLDPOINT_URL: sharedServer.url,
  HOLDPOINT_KEY: key,
});
