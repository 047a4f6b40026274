import "@fontsource-variable/inter";
import "@fontsource-variable/jetbrains-mono";
import "./globals.css";
import type { ReactNode } from "react";
import { QueryProvider } from "@/components/data/query-provider";
import { ConfirmWeakening } from "@/components/weakening/confirm-dialog";

// Every page carries a fresh script nonce, so none can be rendered ahead of time.
export const dynamic = "force-dynamic";

export default function RootLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body>
        <QueryProvider>{children}</QueryProvider>
        <ConfirmWeakening />
      </body>
    </html>
  );
}
