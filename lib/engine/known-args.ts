import { parseJson } from "@/lib/base/json/parse";
import type { JsonValue } from "@/lib/base/json/value";
import { stringifyJson } from "@/lib/base/json/write";
import { startsWith, stepsOf } from "./editable-paths";
import { withValueAt, type Edit } from "./edits";
import { formatPath, valueAt } from "./path";
import type { Step } from "./path-walk";
import { textOf } from "./shown-args-fields";
import type { ShownArg } from "./shown-args-schema";

/** Masking and sanitising both leave this in a value. */
const REDACTED = "[redacted:";

/** `value` is undefined if the call is known to have none there. */
export type Known = { value: JsonValue | undefined } | { unknown: "masked" | "not_shown" };

/** What the values on a card tell of a call's real arguments. */
export class KnownArgs {
  /** By path, each value that is shown whole. */
  readonly #wholes = new Map<string, () => JsonValue>();
  readonly #answers = new Map<string, Known>();

  /** With `edits`, it tells of the edited call. */
  constructor(
    shown: ShownArg[] | null,
    private readonly edits: Edit[] = [],
  ) {
    const add = (path: string, read: () => JsonValue): void => {
      let value: JsonValue | undefined;
      this.#wholes.set(path, () => (value ??= read()));
    };
    for (const { path, json, truncated, fields = [] } of shown ?? []) {
      if (!truncated) add(path, () => parseJson(json));
      for (const field of fields.filter((each) => !each.truncated))
        add(field.path, () => (field.type === "text" ? textOf(field) : parseJson(textOf(field))));
    }
  }

  at(steps: Step[]): Known {
    const path = formatPath(steps);
    const known = this.#answers.get(path) ?? this.#find(steps);
    this.#answers.set(path, known);
    return known;
  }

  #find(steps: Step[]): Known {
    const edits = this.edits.map(({ path, after }) => ({ at: stepsOf(path), after }));
    const around = edits.find(({ at }) => startsWith(steps, at));
    if (around) return { value: valueAt(around.after, steps.slice(around.at.length)) };

    for (let depth = 0; depth <= steps.length; depth++) {
      const whole = this.#wholes.get(formatPath(steps.slice(0, depth)));
      if (!whole) continue;
      const value = valueAt(whole(), steps.slice(depth));
      if (value === undefined) return { value };
      if (stringifyJson(value).includes(REDACTED)) return { unknown: "masked" };
      const inside = edits.filter(({ at }) => startsWith(at, steps));
      return {
        value: inside.reduce((all, { at, after }) => withValueAt(all, at.slice(steps.length), after), value),
      };
    }
    return { unknown: "not_shown" };
  }

  /** The value that a reviewer could change. Null has no type to keep. */
  editableAt(path: string): Exclude<JsonValue, null> | undefined {
    const known = this.at(stepsOf(path));
    return "value" in known ? (known.value ?? undefined) : undefined;
  }
}
