import { checkDatabase } from "@/lib/db/health";
import { withoutCredential } from "@/lib/http/route";

export const GET = withoutCredential({ summary: "Whether the database answers" }, checkDatabase);
