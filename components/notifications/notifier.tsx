import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { useEffect, useId, useState, type ReactNode } from "react";
import { useViewer } from "@/components/data/viewer";
import { describeHolds, followNewHolds } from "./new-holds";

/** Holds that come this soon after a notification are summed up in the next. */
const QUIET_MS = 10_000;
const ASK_AGAIN_MS = 60_000;

function Watcher(): null {
  const { workspace, account } = useViewer();
  const router = useRouter();
  const [newHolds] = useState(followNewHolds);
  const [quiet, setQuiet] = useState(false);

  const announce = async (): Promise<"later" | null> => {
    const holds = await newHolds();
    if (holds === "later") return holds;
    if (holds.data.length === 0) return null;
    const { title, body, address } = describeHolds(holds);
    const where = account.workspaces.length > 1 ? `${workspace.name} · ` : "";
    const notification = new Notification(title, { body: where + body });
    notification.onclick = () => {
      window.focus();
      router.push(address);
      notification.close();
    };
    setQuiet(true);
    setTimeout(() => setQuiet(false), QUIET_MS);
    return null;
  };
  useQuery({
    queryKey: [useId()],
    queryFn: announce,
    enabled: !quiet,
    refetchInterval: ({ state }) => state.data === "later" && ASK_AGAIN_MS,
    refetchIntervalInBackground: true,
    meta: { topics: ["approvals"] },
  });
  return null;
}

/** Of a workspace's tabs, the one that holds the lock notifies. When it closes, the next takes over. */
export function Notifier(): ReactNode {
  const { id } = useViewer().workspace;
  const [leads, setLeads] = useState(false);
  useEffect(() => {
    const { promise: unmounted, resolve: release } = Promise.withResolvers<void>();
    void navigator.locks.request(`holdpoint-notifier-${id}`, () => {
      setLeads(true);
      return unmounted;
    });
    return () => release();
  }, [id]);
  return leads && <Watcher />;
}
