import { healthSchema } from "@/lib/http/health";
import { withoutCredential } from "@/lib/http/route";

export const GET = withoutCredential(
  { summary: "Whether the process lives", thread: "main", reply: healthSchema },
  () => ({
    status: "ok" as const,
  }),
);
