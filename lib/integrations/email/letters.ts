import type { Invitation } from "@/lib/db/client";
import { COUNTED, oneLine, type Digest, type DigestHold } from "@/lib/features/notifications/digest";
import type { Item, Letter } from "./layout";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;
const DATE = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  hour: "2-digit",
  minute: "2-digit",
  timeZone: "UTC",
  timeZoneName: "short",
});

/** With the time as well, since a mail may be read long after it was sent. */
function deadline(time: Date, now: Date): string {
  const seconds = (time.getTime() - now.getTime()) / 1000;
  const [unit, size] = UNITS.find(([, each]) => seconds >= 2 * each) ?? ["second", 1];
  const left = new Intl.RelativeTimeFormat("en").format(Math.max(1, Math.round(seconds / size)), unit);
  return `${left} (${DATE.format(time)})`;
}

/**
 * Mail clients make a link of whatever looks like an address, and decode `=?…?=` in a subject. An agent chooses its
 * tool's name, so both are broken up.
 */
function inert(text: string): string {
  return text.replace(/:(?=\/\/)|(?<=\bwww)\.|=(?=\?)/gi, "[$&]");
}

function item({ note, tool, rule, key, url, expiresAt }: DigestHold, now: Date): Item {
  const facts: Item["facts"] = [
    ["Key", key],
    ["Expires", deadline(expiresAt, now)],
  ];
  return { note, name: inert(tool), url, facts: rule ? [["Rule", rule], ...facts] : facts };
}

export function digestLetter({ workspace, title, url, holds, total }: Digest, now: Date): Letter {
  const common = { subject: inert(`[${workspace.name}] ${title}`), workspace: workspace.name };
  const footer =
    "Nothing in this message decides a call: you sign in first. To turn these off or set quiet hours, open Notifications in your account menu.";
  if (total === 0) {
    const intro = "Email works. Holds that you may decide will come to this address.";
    return { ...common, heading: title, intro, items: [], button: { label: "Open Holdpoint", url }, footer };
  }
  const rest = total > COUNTED ? "the rest" : `the other ${total - holds.length}`;
  return {
    ...common,
    heading: total === 1 ? "A call needs your approval" : title,
    intro: total > holds.length ? `These are the first ${holds.length}. The queue has ${rest}.` : undefined,
    items: holds.map((hold) => item(hold, now)),
    button: { label: total === 1 ? "Review the call" : "Open the queue", url },
    footer,
  };
}

export function invitationLetter(
  { role, expiresAt }: Invitation,
  { workspace, inviter, url }: { workspace: string; inviter: string; url: string },
  now: Date,
): Letter {
  const name = inert(oneLine(workspace));
  return {
    subject: `Join ${name} on Holdpoint`,
    workspace: name,
    heading: `Join ${name}`,
    intro: `${inviter} has invited you, with the role ${role}. Holdpoint is where your team approves or rejects what its AI agents ask to do.`,
    items: [],
    button: { label: "Accept the invitation", url },
    footer: `The link works once, and expires ${deadline(expiresAt, now)}. If you did not expect it, ignore this message.`,
  };
}
