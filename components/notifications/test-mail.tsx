import { Send } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { ErrorNotice, Notice } from "@/components/ui/notice";
import type { DeliveryView } from "@/lib/features/outbox/view";

function Result({ status, recipient, last_error }: DeliveryView): ReactNode {
  if (status === "delivered")
    return <Notice tone="good">The mail server took the test for {recipient}.</Notice>;
  if (status === "pending") return <Notice tone="warn">Not sent yet: other messages are ahead of it.</Notice>;
  return <Notice tone="bad">Not sent: {last_error}.</Notice>;
}

export function TestMail(): ReactNode {
  const test = useAction(() => api.post<DeliveryView>("notifications/test", { channel: "email" }));
  return (
    <div className="flex flex-col gap-2">
      <Button size="small" className="self-start" disabled={test.isPending} onClick={() => test.mutate()}>
        <Send /> {test.isPending ? "Sending…" : "Email me a test"}
      </Button>
      <div role="status" className="empty:hidden">
        {test.data && <Result {...test.data} />}
      </div>
      <ErrorNotice error={test.error} />
    </div>
  );
}
