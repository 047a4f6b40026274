import { deletedSchema } from "@/lib/base/wire/page";
import { withSession } from "@/lib/http/with-session";
import { removeDevice } from "@/lib/integrations/push/devices";

export const DELETE = withSession(
  { summary: "Stop notifying one of your devices", reply: deletedSchema },
  ({ id, ...signedIn }) => removeDevice(signedIn, id),
);
