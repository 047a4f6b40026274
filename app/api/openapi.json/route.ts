import { openApiDocument } from "@/lib/http/openapi";
import { withoutCredential } from "@/lib/http/route";

export const dynamic = "force-dynamic";

export const GET = withoutCredential({ summary: "This document" }, openApiDocument);
