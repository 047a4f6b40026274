import { config } from "@/lib/base/runtime/config";
import { shared } from "@/lib/base/runtime/shared";
import { createOutbound, type Outbound } from "./client";

/** The one client through which this process calls out. */
export function outbound(): Outbound {
  return shared("outbound", () => createOutbound(config().outboundAllow, config().proxy));
}
