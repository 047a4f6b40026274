"use client";
import { useEffect, useEffectEvent, useState, type ComponentProps, type ReactNode } from "react";
import { Input } from "./field";

interface FilterProps extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  value: string;
  onChange: (value: string) => void;
}

/** Reports its text, trimmed, once typing pauses. Enter and Esc leave the box and keep the text. */
export function TextFilter({ value, onChange, ...rest }: FilterProps): ReactNode {
  const [draft, setDraft] = useState<string>();
  const report = useEffectEvent(onChange);
  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(() => report(draft.trim()), 200);
    return () => clearTimeout(timer);
  }, [draft]);

  return (
    <Input
      type="search"
      autoCapitalize="none"
      spellCheck={false}
      {...rest}
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onKeyDown={(event) => {
        if (!["Enter", "Escape"].includes(event.key) || event.nativeEvent.isComposing) return;
        // The browser would empty the box on Esc, and the page's shortcuts must not get the key as well.
        event.preventDefault();
        event.stopPropagation();
        event.currentTarget.blur();
      }}
      onBlur={() => {
        if (draft !== undefined) onChange(draft.trim());
        setDraft(undefined);
      }}
    />
  );
}

/** A UTC time as a datetime-local input wants it. */
export function toLocalInput(at: string | null): string {
  const time = new Date(at ?? "");
  if (Number.isNaN(time.getTime())) return "";
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function fromLocalInput(local: string): string | null {
  return local ? new Date(local).toJSON() : null;
}

interface TimeFilterProps extends FilterProps {
  /** The box shows whole minutes, so the end of a range is its minute's last moment. */
  edge: "start" | "end";
}

/** Shows local time and reports UTC. */
export function TimeFilter({ value, onChange, edge }: TimeFilterProps): ReactNode {
  const seconds = edge === "end" ? ":59.999" : "";
  return (
    <TextFilter
      type="datetime-local"
      value={toLocalInput(value)}
      onChange={(local) => onChange(fromLocalInput(local && local + seconds) ?? "")}
    />
  );
}
