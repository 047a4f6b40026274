import { config } from "@/lib/runtime/config";
import { shared } from "@/lib/runtime/shared";
import { createOutbound, type Outbound } from "./client";

/** The one client through which this process calls out. */
export function outbound(): Outbound {
  return shared("outbound", () => createOutbound(config().outboundAllow));
}
