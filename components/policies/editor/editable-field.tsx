import type { ReactNode } from "react";
import { TextField } from "@/components/form/fields";
import type { Format } from "@/components/form/formats";
import { readPath, splitList, writePath } from "../clause-text";
import { CODE } from "./controls";

const PATHS: Format<string[]> = {
  write: (paths) => [paths].flat().map(writePath).join(", "),
  read: (text) => splitList(text).map(readPath),
};

export function EditableField(): ReactNode {
  return (
    <TextField
      {...CODE}
      name="editable_args"
      label="Arguments a reviewer may change"
      hint="Offered if the agent accepts edits. Only the changed call then runs."
      placeholder="None, or: amount, note"
      format={PATHS}
    />
  );
}
