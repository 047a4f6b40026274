import type { ReactNode } from "react";
import { shownName, type Named } from "@/lib/features/access/person";

/**
 * A member, always with their whole email, as `describePerson` words it. An audit actor fits as it is:
 * `<Person {...actor} />`. With `stacked`, the email has a line of its own.
 */
export function Person({ name, email, stacked = false }: Named & { stacked?: boolean }): ReactNode {
  const shown = shownName({ name, email });
  if (!shown) return <bdi className="wrap-anywhere">{email ?? "someone"}</bdi>;
  return (
    <bdi dir="ltr" className="wrap-anywhere">
      {/* Clipped, so that piled accents cannot draw over the email. */}
      <bdi className="inline-block max-w-full overflow-clip align-bottom">{shown}</bdi>
      {email && " "}
      {email && (
        <span className={`font-normal text-muted ${stacked ? "block text-[13px]" : ""}`}>
          {stacked ? email : `(${email})`}
        </span>
      )}
    </bdi>
  );
}
