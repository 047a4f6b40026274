import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import { useResource } from "@/components/data/use-resource";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import { RelativeTime } from "@/components/ui/time";
import type { DeviceList, DeviceView } from "@/lib/integrations/push/view";
import { DEVICES } from "./push/subscription";

function Activity({ last_error, last_sent_at, created_at }: DeviceView): ReactNode {
  if (last_error) return <p className="text-bad">Failing: {last_error}.</p>;
  return (
    <p className="text-muted">
      {last_sent_at ? "Last sent" : "Added"} <RelativeTime at={last_sent_at ?? created_at} />
    </p>
  );
}

export function Devices(): ReactNode {
  const list = useResource<DeviceList>(["deliveries"], DEVICES);
  // Kept here and not in a row, since a test can find the device gone, and the row goes with it.
  const test = useAction((id: number) => api.post<DeviceView>(`${DEVICES}/${id}/test`));
  const remove = useAction((id: number) => api.delete(`${DEVICES}/${id}`));
  const devices = list.data?.data ?? [];
  const busy = test.isPending || remove.isPending;
  const tested = devices.find(({ id }) => id === test.data?.id);
  return (
    <>
      {devices.length > 0 && (
        <section aria-label="Your devices" className="mt-1">
          <h3 className="font-semibold">Your devices</h3>
          <ul className="divide-y">
            {devices.map((device) => (
              <li key={device.id} className="flex items-center gap-1 py-2">
                <div className="min-w-0 flex-1">
                  <p className="flex flex-wrap items-center gap-x-2 font-medium">
                    {device.name} {device.this_session && <Badge tone="accent">This device</Badge>}
                  </p>
                  <Activity {...device} />
                </div>
                <Button size="small" disabled={busy} onClick={() => test.mutate(device.id)}>
                  Send a test
                </Button>
                <Button
                  size="small"
                  variant="ghost"
                  aria-label={`Remove ${device.name}`}
                  disabled={busy}
                  onClick={() => remove.mutate(device.id)}
                >
                  <Trash2 />
                </Button>
              </li>
            ))}
          </ul>
        </section>
      )}
      {tested && (
        <Notice tone="good">
          The push service took the test for {tested.name}. If nothing appears, check that device's own
          notification settings.
        </Notice>
      )}
      <ErrorNotice error={test.error ?? remove.error ?? list.error} />
    </>
  );
}
