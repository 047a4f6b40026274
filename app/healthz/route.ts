import { withoutCredential } from "@/lib/http/route";

export const GET = withoutCredential({ summary: "Whether the process lives" }, () => ({ status: "ok" }));
