import { config } from "zod";

// Zod probes for eval as each schema is built, and the browser reports that as a breach of the page's CSP.
// So this is imported before any schema.
if (typeof window !== "undefined") config({ jitless: true });
