import { AxeBuilder } from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, PHONE } from "./fixtures";

/** Runs axe wide in light and narrow in dark, and checks that the page fits a phone. */
export async function inspect(page: Page) {
  await expect(page.getByRole("status", { name: "Loading" })).toHaveCount(0);
  await page.setViewportSize({ width: 1280, height: 900 });
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] })
      .analyze();
    const found = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    expect.soft(found, `${page.url()} in ${colorScheme}`).toEqual([]);
    await page.setViewportSize(PHONE.viewport);
  }
  const overflow = await page.evaluate(
    () => document.documentElement.scrollWidth - document.documentElement.clientWidth,
  );
  expect.soft(overflow, `${page.url()} at 375 px`).toBeLessThanOrEqual(0);
}
