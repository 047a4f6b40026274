import Image from "next/image";
import type { ReactNode } from "react";

export function Logo(): ReactNode {
  return (
    <span className="flex shrink-0 items-center gap-2 text-[15px] font-semibold tracking-tight">
      <Image src="/icon.svg" alt="" width={22} height={22} />
      Holdpoint
    </span>
  );
}
