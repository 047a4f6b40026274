import { Fragment, useState, type ReactNode } from "react";
import { Form, type FormValues } from "@/components/ui/form";
import { difference } from "@/lib/json/difference";
import type { JsonObject } from "@/lib/json/value";
import type { SettingsView } from "@/lib/settings/view";
import { saveSettings } from "./use-settings";

interface SettingsFormProps {
  settings: SettingsView;
  read: (values: FormValues) => JsonObject;
  children: (shown: SettingsView) => ReactNode;
}

/** Sends only what was edited here, so that it undoes nothing another admin saved meanwhile. */
export function SettingsForm({ settings, read, children }: SettingsFormProps): ReactNode {
  const [shown, setShown] = useState(settings);
  const save = async (values: FormValues): Promise<void> => {
    const edits = difference(shown, { ...shown, ...read(values) })?.after ?? {};
    setShown(await saveSettings(edits));
  };
  return (
    <Form submit="Save" done="Saved" onSubmit={save}>
      <Fragment key={JSON.stringify(shown)}>{children(shown)}</Fragment>
    </Form>
  );
}
