import { Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { Empty } from "@/components/ui/states";

/** The empty queue of a member who sees only the holds that name them. */
export function ReviewerWelcome(): ReactNode {
  return (
    <Empty
      icon={Inbox}
      title="Nothing is waiting for you"
      description="When an agent's call needs your approval, or that of a group you are in, it appears here at once."
    />
  );
}
