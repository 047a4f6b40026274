import { withSession } from "@/lib/http/with-session";
import { listDevices, saveDevice } from "@/lib/integrations/push/devices";
import { subscriptionSchema } from "@/lib/integrations/push/subscription";
import { deviceListSchema, deviceViewSchema } from "@/lib/integrations/push/view";

export const GET = withSession(
  { summary: "List the devices that get your notifications", reply: deviceListSchema },
  listDevices,
);

export const POST = withSession(
  { summary: "Have this browser notified by Web Push", body: subscriptionSchema, reply: deviceViewSchema },
  ({ body, request, ...signedIn }) => saveDevice(signedIn, body, request.headers.get("user-agent") ?? ""),
);
