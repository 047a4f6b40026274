export const OBSTACLES = {
  insecure:
    "Browsers allow notifications only over HTTPS or on localhost, and this page came over plain HTTP.",
  notInstalled:
    "On an iPhone or iPad, first add Holdpoint to the home screen: tap Share, then Add to Home Screen. Open it from there, sign in, and turn notifications on. This needs iOS 16.4 or later.",
  unsupported:
    "This browser cannot show notifications. Use another, or have holds sent to you by email or Slack.",
  denied:
    "Notifications are blocked. Allow them in this site's settings, beside the address bar, then turn them on again. Private windows may not allow them at all.",
  default: "The browser's question went unanswered. Turn notifications on again and choose Allow.",
};

/** What can be known without asking the person anything. */
export function findObstacle(): string | undefined {
  if (!isSecureContext) return OBSTACLES.insecure;
  if ("Notification" in window) return undefined;
  // Only Apple's browsers have `standalone`. In a tab on iOS it is false, and notifications are hidden.
  return "standalone" in navigator && !navigator.standalone ? OBSTACLES.notInstalled : OBSTACLES.unsupported;
}
