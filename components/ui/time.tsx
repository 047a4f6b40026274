"use client";
import { Popover } from "radix-ui";
import { useState, useSyncExternalStore, type ReactNode } from "react";
import { serverNow } from "@/components/data/server-clock";

export const TIME_UNITS = [
  { short: "d", name: "days", seconds: 86_400 },
  { short: "h", name: "hours", seconds: 3_600 },
  { short: "min", name: "minutes", seconds: 60 },
  { short: "s", name: "seconds", seconds: 1 },
] as const;

function formatSpan(milliseconds: number): string {
  const seconds = Math.max(0, milliseconds / 1000);
  const unit = TIME_UNITS.find((each) => seconds >= each.seconds) ?? TIME_UNITS[3];
  return `${Math.floor(seconds / unit.seconds)} ${unit.short}`;
}

const exact = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "long" });

export function formatExact(at: string): string {
  return exact.format(new Date(at));
}

function everySecond(tick: () => void): () => void {
  const timer = setInterval(tick, 1000);
  return () => clearInterval(timer);
}

/** A value worked out from the server's present time. It renders again only when that value changes. */
export function useClock<T extends string | boolean>(read: (now: number) => T): T {
  const snapshot = (): T => read(Math.ceil(serverNow() / 1000) * 1000);
  return useSyncExternalStore(everySecond, snapshot, snapshot);
}

export function useIsFuture(at: string | null): boolean {
  return useClock((now) => at !== null && Date.parse(at) > now);
}

/** The words for a time that lies `elapsed` milliseconds back. */
const WORDINGS = {
  past: (elapsed: number) => (elapsed < 10_000 ? "just now" : `${formatSpan(elapsed)} ago`),
  future: (elapsed: number) => (elapsed < 0 ? `in ${formatSpan(-elapsed)}` : "now"),
  span: formatSpan,
};

/** "4 min ago", "in 23 h" or "4 min", with the exact time on hover or on a tap. */
export function RelativeTime({ at, as = "past" }: { at: string; as?: keyof typeof WORDINGS }): ReactNode {
  const [open, setOpen] = useState(false);
  const text = useClock((now) => WORDINGS[as](now - Date.parse(at)));
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Anchor asChild>
        <time
          dateTime={at}
          title={formatExact(at)}
          className="whitespace-nowrap tabular-nums"
          onClick={() => setOpen(true)}
        >
          {text}
        </time>
      </Popover.Anchor>
      <Popover.Portal>
        <Popover.Content
          role="tooltip"
          side="top"
          sideOffset={4}
          collisionPadding={8}
          className="floating px-2 py-1 text-xs outline-none"
        >
          {formatExact(at)}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
