/** Tells a layout, which Next gives no URL, the address that was asked for. */
export const PATH_HEADER = "x-holdpoint-path";
export const WORKSPACE_COOKIE = "holdpoint-workspace";

export function signInAddress(next: string): string {
  return next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`;
}

export function ruleAddress(policyId: number, ruleId: number | null): string {
  return `/policies/${policyId}${ruleId === null ? "" : `?rule=${ruleId}`}`;
}

export function rememberWorkspace(id: number): void {
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `${WORKSPACE_COOKIE}=${id}; path=/; max-age=31536000; samesite=lax${secure}`;
}

/** Loads the page afresh, so that nothing cached from one workspace shows in another. */
export function openWorkspace(id: number): void {
  rememberWorkspace(id);
  location.assign("/");
}
