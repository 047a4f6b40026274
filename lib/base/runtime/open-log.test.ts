import { expect, onTestFinished, test, vi } from "vitest";
import { log } from "./log";
import { openPlainLog } from "./open-log";

test("the plain log prints warnings and errors as text, and nothing else", () => {
  const printed = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => printed.mockRestore());
  openPlainLog();

  log().info({ path: "/" }, "request");
  log().warn({ cause: "timed out" }, "left out a server's tools");
  log().error({ err: new Error("disk full") }, "request failed");

  expect(printed.mock.calls.flat()).toEqual([
    "holdpoint: left out a server's tools: timed out\n",
    expect.stringMatching(/^holdpoint: request failed: Error: disk full\n +at /),
  ]);
});
