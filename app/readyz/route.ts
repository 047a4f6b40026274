import { checkDatabase, healthSchema } from "@/lib/http/health";
import { withoutCredential } from "@/lib/http/route";

export const GET = withoutCredential(
  { summary: "Whether the database answers and takes a write", thread: "main", reply: healthSchema },
  checkDatabase,
);
