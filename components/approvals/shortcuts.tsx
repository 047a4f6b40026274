import { Keyboard } from "lucide-react";
import { Fragment, useEffect, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { chordLabel } from "./intent";

const help = (): string[][] => [
  ["j", "Next card"],
  ["k", "Previous card"],
  [chordLabel("approved"), "Approve the outlined card, if it is in view"],
  [chordLabel("rejected"), "Reject the outlined card, if it is in view"],
  ["Esc", "Leave the reason or the search"],
  ["/", "Search"],
  ["?", "Show this help"],
];

/** The key pressed, unless it was meant for a field, a dialog, a menu or the browser. */
export function shortcutOf(event: KeyboardEvent): string | undefined {
  const taken = (event.target as Element).closest(
    "input:not([type=checkbox]), textarea, select, [role=dialog], [role=menu]",
  );
  return taken || event.ctrlKey || event.metaKey || event.altKey ? undefined : event.key;
}

export function Shortcuts(): ReactNode {
  const [helping, setHelping] = useState(false);
  useEffect(() => {
    const actions: Record<string, () => void> = {
      "/": () => document.querySelector<HTMLElement>("input[type=search]")?.focus(),
      "?": () => setHelping(true),
    };
    const onKey = (event: KeyboardEvent): void => {
      const action = actions[shortcutOf(event) ?? ""];
      if (action) event.preventDefault();
      action?.();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  return (
    <>
      <Button variant="ghost" size="small" className="pointer-coarse:hidden" onClick={() => setHelping(true)}>
        <Keyboard /> Shortcuts
      </Button>
      {helping && (
        <Dialog title="Keyboard shortcuts" onClose={() => setHelping(false)}>
          <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-2">
            {help().map(([key, meaning]) => (
              <Fragment key={key}>
                <dt>
                  <kbd className="rounded border border-edge bg-sunken px-1.5 py-0.5 font-mono text-xs">
                    {key}
                  </kbd>
                </dt>
                <dd>{meaning}</dd>
              </Fragment>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}
