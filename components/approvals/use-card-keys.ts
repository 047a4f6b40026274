import { useEffect, useEffectEvent, useRef } from "react";
import type { PagedList } from "@/components/data/use-paged-list";
import { shortcutOf } from "./shortcuts";

const CARDS = "[data-approval], [data-row]";

const allCards = (): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(CARDS)];

function isOnScreen(card: HTMLElement): boolean {
  const { top, bottom } = card.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

export function showCard(card: HTMLElement | null | undefined): void {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: card.offsetHeight > innerHeight ? "start" : "nearest" });
}

/** `j` and `k`. The selected card is the one with the focus, so screen readers follow along. */
export function useCardKeys(list?: PagedList<unknown>): void {
  // Remembered, since a button such as "Show more" takes the focus away.
  const selected = useRef<HTMLElement>(null);
  const awaitsPage = useRef(false);

  const move = useEffectEvent((step: number): void => {
    const cards = allCards();
    const at = cards.findIndex((card) => card === selected.current && isOnScreen(card));
    const next = at === -1 ? (cards.find(isOnScreen) ?? cards[0]) : cards[at + step];
    awaitsPage.current = !next && step > 0 && list?.hasMore === true;
    if (awaitsPage.current && !list?.loadingMore) list?.loadMore();
    showCard(next ?? cards[at]);
  });

  useEffect(() => {
    const listeners = new AbortController();
    const onKey = (event: KeyboardEvent): void => {
      const key = shortcutOf(event);
      if (key === "j" || key === "k") move(key === "j" ? 1 : -1);
    };
    const onFocus = ({ target }: FocusEvent): void => {
      const card = target instanceof Element ? target.closest<HTMLElement>(CARDS) : null;
      selected.current = card ?? selected.current;
      if (target !== card) awaitsPage.current = false;
    };
    addEventListener("keydown", onKey, listeners);
    addEventListener("focusin", onFocus, listeners);
    return () => listeners.abort();
  }, []);

  const count = list?.data?.length;
  useEffect(() => {
    if (awaitsPage.current) move(1);
  }, [count]);
}
