import { version } from "@/package.json";

/** How the gateway introduces itself, to clients and to servers. */
export const IDENTITY = { name: "holdpoint", version };
