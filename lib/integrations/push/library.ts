import type * as WebPush from "web-push";

/** Its licence is MPL-2.0, so it stays a package of its own: neither esbuild nor Next may copy it into a bundle. */
export async function webPush(): Promise<typeof WebPush> {
  return import(/* turbopackIgnore: true */ "web-push");
}
