import type { ReactNode } from "react";
import { ApiError } from "@/components/data/api";
import { Notice } from "@/components/ui/notice";

/** The server answers alike for a hold that does not exist and for one that the member may not see. */
export const isOutOfSight = (error: unknown): boolean => error instanceof ApiError && error.status === 404;

export function OutOfSight(): ReactNode {
  return (
    <Notice>
      This hold is not open to you. Your groups or your role may have changed, or it may not exist.
    </Notice>
  );
}
