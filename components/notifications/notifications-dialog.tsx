import { Bell, BellOff } from "lucide-react";
import type { ReactNode } from "react";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { Choices } from "./choices";
import { Devices } from "./devices";
import { findObstacle } from "./obstacles";
import type { Notifications } from "./use-notifications";

const STATES: Record<Notifications["mode"], { title: string; detail: string }> = {
  push: { title: "On for this device", detail: "Also while Holdpoint is closed." },
  tab: { title: "On while a tab is open", detail: "Nothing arrives once you close Holdpoint." },
  off: { title: "Off for this device", detail: "Holds do not notify you here." },
  unknown: { title: "Checking this device…", detail: "Waiting for the server." },
};

function ThisDevice({ mode, error, turnOn, turnOff }: Notifications): ReactNode {
  const [start, stop] = [useAction(turnOn), useAction(turnOff)];
  const obstacle = findObstacle();
  const on = mode === "push" || mode === "tab";
  const busy = start.isPending || stop.isPending;
  const Icon = on ? Bell : BellOff;
  // Safari asks for the permission only if that happens within the tap itself.
  const begin = (): void => start.mutate(Notification.requestPermission());
  return (
    <>
      <div className="flex items-center gap-3 rounded-lg border p-3">
        <Icon className="size-5 shrink-0 text-muted" />
        <div role="status" className="min-w-0 flex-1">
          <p className="font-medium">{STATES[mode].title}</p>
          <p className="text-muted">{STATES[mode].detail}</p>
        </div>
        <Button
          variant={on ? "secondary" : "primary"}
          disabled={busy || Boolean(obstacle)}
          onClick={on ? () => stop.mutate() : begin}
        >
          {on ? "Turn off" : "Turn on"}
        </Button>
      </div>
      {obstacle && <Notice tone="warn">{obstacle}</Notice>}
      {mode === "tab" && !busy && (
        <Notice tone={start.data ? "warn" : "neutral"}>
          {start.data ?? "To be notified with no tab open, turn notifications off and on again."}
        </Notice>
      )}
      <ErrorNotice error={start.error ?? stop.error ?? error} />
    </>
  );
}

export function NotificationsDialog({
  notifications,
  onClose,
}: {
  notifications: Notifications;
  onClose: () => void;
}): ReactNode {
  return (
    <Dialog
      title="Notifications"
      description="Hear of holds that wait for you. A notification names the tool, the rule and the key, and never an argument."
      onClose={onClose}
    >
      <div className="flex flex-col gap-3">
        <ThisDevice {...notifications} />
        <Devices />
        <Choices />
      </div>
    </Dialog>
  );
}
