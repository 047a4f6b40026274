// The first match wins: Edge also says "Chrome", Chrome "Safari", and Android "Linux".
const BROWSERS = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  "Samsung Internet": /SamsungBrowser\//,
  Firefox: /Firefox\/|FxiOS\//,
  Chrome: /Chrome\/|CriOS\//,
  Safari: /AppleWebKit\//,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  ChromeOS: /CrOS/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

/** Enough for people to tell their own devices apart, and all in our own words. */
export function deviceName(userAgent: string): string {
  const among = (patterns: Record<string, RegExp>): string | undefined =>
    Object.entries(patterns).find(([, pattern]) => pattern.test(userAgent.slice(0, 500)))?.[0];
  return [among(BROWSERS) ?? "A browser", among(SYSTEMS)].filter(Boolean).join(" on ");
}
