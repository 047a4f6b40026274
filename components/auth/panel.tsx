import type { ReactNode } from "react";
import { Logo } from "@/components/ui/logo";

/** The frame of every page outside the console. */
export function Panel({
  title,
  description,
  children,
}: {
  title: string;
  description?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <main className="mx-auto flex max-w-104 flex-col items-center gap-6 px-4 pt-[12vh] pb-10">
      <title>{`${title} · Holdpoint`}</title>
      <Logo />
      <div className="card w-full p-6">
        <h1 className="text-lg font-semibold tracking-tight wrap-anywhere">{title}</h1>
        {description && <p className="mt-1 text-muted wrap-anywhere">{description}</p>}
        {children && <div className="mt-5">{children}</div>}
      </div>
    </main>
  );
}
