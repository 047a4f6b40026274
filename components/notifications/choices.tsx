import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useResource } from "@/components/data/use-resource";
import { useViewer } from "@/components/data/viewer";
import { CheckField, ChecksField, SelectField, TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { Loaded } from "@/components/ui/states";
import { RelativeTime } from "@/components/ui/time";
import type { NotificationsView } from "@/lib/features/notifications/settings";
import { KINDS, PERSONAL_KINDS } from "@/lib/features/outbox/kinds";
import { TestMail } from "./test-mail";

function QuietFields({ zone }: { zone: string }): ReactNode {
  const zones = [...new Set([...Intl.supportedValuesOf("timeZone"), "UTC", zone])].sort();
  return (
    <div className="grid grid-cols-2 gap-3">
      <TextField name="from" label="From" type="time" required />
      <TextField name="until" label="Until" type="time" required />
      <div className="col-span-2">
        <SelectField
          name="time_zone"
          label="Time zone"
          choices={zones.map((value) => ({ value, label: value.replaceAll("_", " ") }))}
        />
      </div>
    </div>
  );
}

function ChoicesForm({ saved }: { saved: NotificationsView }): ReactNode {
  const { email } = useViewer().account;
  const { channels, quiet_hours: hours, quiet_until: quietUntil } = saved;
  const usual = {
    from: "22:00",
    until: "07:00",
    time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  const hints: Record<string, string> = {
    email: saved.channels_set_up.includes("email") ? `To ${email}.` : "This server cannot send email yet.",
    push: "To each of your devices that has notifications on.",
  };
  return (
    <Form
      present={{ channels, quiet: hours !== null, ...(hours ?? usual) }}
      submit="Save"
      done="Saved"
      onSubmit={({ values: { channels: chosen, quiet, ...times } }) =>
        api.put("notifications", {
          channels: chosen,
          quiet_hours: quiet ? times : null,
          expected: { channels, quiet_hours: hours },
        })
      }
    >
      {({ quiet, time_zone: zone }) => (
        <>
          <ChecksField
            name="channels"
            label="Tell me by"
            choices={PERSONAL_KINDS.map((value) => ({
              value,
              label: KINDS[value].label,
              hint: hints[value],
            }))}
          />
          <CheckField
            name="quiet"
            label="Quiet hours"
            hint={
              <>
                When they end
                {quietUntil && (
                  <>
                    {" "}
                    <RelativeTime at={quietUntil} as="future" />
                  </>
                )}
                , you are told of the holds that still wait.
              </>
            }
          />
          {quiet && <QuietFields zone={zone} />}
        </>
      )}
    </Form>
  );
}

/** The member's own channels and quiet hours. */
export function Choices(): ReactNode {
  const { workspace } = useViewer();
  return (
    <section aria-label="Your choices" className="mt-1 flex flex-col gap-3 border-t pt-4">
      <h3 className="font-semibold wrap-anywhere">In {workspace.name}</h3>
      <Loaded query={useResource<NotificationsView>(["deliveries"], "notifications")}>
        {(saved) => (
          <>
            <ChoicesForm saved={saved} />
            {saved.channels_set_up.includes("email") && <TestMail />}
          </>
        )}
      </Loaded>
    </section>
  );
}
