/** Tells a layout, which Next gives no URL, the address that was asked for. */
export const PATH_HEADER = "x-holdpoint-path";
export const WORKSPACE_PARAMETER = "workspace";
/** The workspace opened last, for an address that names none. */
export const WORKSPACE_COOKIE = "holdpoint-workspace";
/** A cookie, because every tab is signed out and each finds its own way to the sign-in page. */
export const PASSWORD_CHANGED_COOKIE = "holdpoint-password-changed";

export function signInAddress(next: string): string {
  return next === "/" ? "/sign-in" : `/sign-in?${new URLSearchParams({ next })}`;
}

let leaving = false;

/** Every open query hears that the session has ended. Only the first leaves: another would abort its way out. */
export function leaveForSignIn(next = "/"): void {
  if (leaving) return;
  leaving = true;
  addEventListener("pageshow", () => (leaving = false), { once: true });
  location.assign(signInAddress(next));
}

export function ruleAddress(policyId: number, ruleId: number | null): string {
  return `/policies/${policyId}${ruleId === null ? "" : `?rule=${ruleId}`}`;
}

export function approvalIdIn(path: string): string | undefined {
  return /^\/approvals\/([\w-]+)/.exec(path)?.[1];
}

/** A whole address, with the workspace named in it. An approval's id already says which it is. */
export function inWorkspace(address: string, id: number): string {
  const url = new URL(address);
  if (approvalIdIn(url.pathname) || url.searchParams.get(WORKSPACE_PARAMETER) === String(id)) return address;
  url.searchParams.set(WORKSPACE_PARAMETER, String(id));
  return url.href;
}

export function workspaceAddress(id: number): string {
  return `/?${WORKSPACE_PARAMETER}=${id}`;
}

export function rememberWorkspace(id: number): void {
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `${WORKSPACE_COOKIE}=${id}; path=/; max-age=31536000; samesite=lax${secure}`;
}

/** Loads the page afresh, so that nothing cached from one workspace shows in another. */
export function openWorkspace(id: number): void {
  location.assign(workspaceAddress(id));
}
