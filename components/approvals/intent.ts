/** Tells a meant decision from typing, scrolling and stray clicks. Every control that decides asks here. */
import { useEffect, useRef, type DOMAttributes, type KeyboardEvent, type MouseEvent } from "react";
import type { Decision } from "./use-decision";

/** Ctrl or ⌘ with these keys. Neither occurs in prose, nor in editing it. */
export const CHORD_KEYS: Record<Decision, string> = { approved: "Enter", rejected: "." };

const EDGE_PIXELS = 24;

export function chordLabel(decision: Decision): string {
  return `${navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl"}+${CHORD_KEYS[decision]}`;
}

/** The decision that a key press asks for. A key that is held down asks once. */
export function chordOf(event: KeyboardEvent): Decision | undefined {
  // AltGr, which types letters, is reported as Ctrl with Alt.
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.repeat) return;
  return (["approved", "rejected"] as const).find((decision) => CHORD_KEYS[decision] === event.key);
}

/** The browser presses a focused button on these keys, and prose contains both. */
export function ignorePress(event: KeyboardEvent): void {
  if (event.key === "Enter" || event.key === " ") event.preventDefault();
}

/** The second half of a double click was aimed at whatever was here before. */
export function isSecondClick(event: MouseEvent): boolean {
  return event.detail > 1;
}

/** All of it is on screen. */
export function isInView(element: Element | null): boolean {
  if (!element) return false;
  const { top, bottom, height } = element.getBoundingClientRect();
  const visible = Math.min(bottom, innerHeight) - Math.max(top, 0);
  return visible > 0 && visible >= height - EDGE_PIXELS;
}

/** `aimed`: the mouse was moved onto the button. `slid`: the button came to where the mouse lay. */
export type Aim = "aimed" | "slid" | "no mouse";

let lastMove: { clientX: number; clientY: number } | undefined;
const noteMove = (event: PointerEvent): void => void (lastMove = event);

function wasUnderPointer(element: Element): boolean {
  return (
    lastMove !== undefined && element.contains(document.elementFromPoint(lastMove.clientX, lastMove.clientY))
  );
}

export function useAim(): [() => Aim, DOMAttributes<HTMLElement>] {
  const aim = useRef<Aim>("no mouse");
  // A hand that rests on a mouse moves it a little, and that is no aiming.
  const cameToPointer = useRef(false);
  useEffect(() => addEventListener("pointermove", noteMove), []);
  return [
    () => aim.current,
    {
      onPointerEnter: ({ pointerType, currentTarget }) => {
        cameToPointer.current = wasUnderPointer(currentTarget);
        aim.current = pointerType === "mouse" ? "slid" : "no mouse";
      },
      onPointerMove: ({ pointerType }) => {
        if (!cameToPointer.current) aim.current = pointerType === "mouse" ? "aimed" : "no mouse";
      },
      onPointerLeave: () => (aim.current = "no mouse"),
    },
  ];
}

/** For an element around checkboxes: a space that follows a letter is prose, and ticks nothing. */
export function useProseGuard(): DOMAttributes<HTMLElement> {
  const typing = useRef(false);
  const onKey = (event: KeyboardEvent): void => {
    if (!(event.target as Element).matches("[type=checkbox]")) return;
    if (event.key === " " && typing.current) event.preventDefault();
    else if (event.key.length === 1 && event.key !== " ") typing.current = true;
    else if (event.key === "Escape") typing.current = false;
  };
  return { onKeyDown: onKey, onKeyUp: onKey, onBlur: () => (typing.current = false) };
}
