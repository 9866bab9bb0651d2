import type { Metadata } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { parseTheme, THEME_COOKIE } from "@/components/shell/theme";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "Vetboard", template: "%s · Vetboard" },
  description: "A dashboard where a crowd classifies static-analysis findings",
  icons: { icon: "/icon.svg", apple: "/apple-touch-icon.png" },
  manifest: "/manifest.webmanifest",
};

// Every page carries a fresh nonce, and depends on who is asking.
export const dynamic = "force-dynamic";

export default async function RootLayout({ children }: { children: ReactNode }) {
  const theme = parseTheme((await cookies()).get(THEME_COOKIE)?.value);
  return (
    <html lang="en" data-theme={theme}>
      <body className="flex min-h-dvh flex-col bg-page text-sm text-ink antialiased has-data-fills-screen:h-[max(100dvh,20rem)] print:bg-surface">
        {children}
      </body>
    </html>
  );
}
