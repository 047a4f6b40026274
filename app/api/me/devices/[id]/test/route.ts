import { withSession } from "@/lib/http/with-session";
import { sendTest } from "@/lib/integrations/push/send-test";
import { deviceViewSchema } from "@/lib/integrations/push/view";

export const POST = withSession(
  { summary: "Send a test notification to one of your devices", reply: deviceViewSchema },
  ({ id, ...signedIn }) => sendTest(signedIn, id),
);
