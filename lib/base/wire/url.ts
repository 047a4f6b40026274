import { z } from "zod";

/** An address that the server will call, as pasted. The result is its normal form. */
export function urlField(protocols: string[], { orEmpty = false } = {}): z.ZodType<string, string> {
  return z
    .string()
    .trim()
    .max(2000)
    .transform((text, context) => {
      if (orEmpty && text === "") return text;
      const url = URL.canParse(text) ? new URL(text) : null;
      if (!url || !protocols.includes(url.protocol)) {
        context.addIssue(
          `must be an address that starts with ${protocols.map((name) => `${name}//`).join(" or ")}`,
        );
      } else if (url.username || url.password) {
        context.addIssue("must not contain a user name or password");
      }
      return url?.href ?? text;
    });
}
