import { Keyboard } from "lucide-react";
import { Fragment, useEffect, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";

const HELP = [
  ["j", "Next card"],
  ["k", "Previous card"],
  ["a", "Approve the outlined card"],
  ["r", "Reject the outlined card"],
  ["Esc", "Leave the reason field"],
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

/** The selected card is the one with the focus, so screen readers follow along. */
function moveFocus(step: number): void {
  const cards = [...document.querySelectorAll<HTMLElement>("[data-approval]")];
  const at = cards.findIndex((card) => card.contains(document.activeElement));
  const card = cards[at === -1 ? 0 : at + step];
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

export function Shortcuts(): ReactNode {
  const [helping, setHelping] = useState(false);
  useEffect(() => {
    const actions: Record<string, () => void> = {
      j: () => moveFocus(1),
      k: () => moveFocus(-1),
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
          <dl className="grid grid-cols-[3rem_1fr] gap-y-2">
            {HELP.map(([key, meaning]) => (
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
