import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { Providers } from "@/components/ui/providers";
import { pageDesk } from "@/lib/web/pages";
import "./globals.css";

export const metadata: Metadata = { title: { default: "Refund Desk", template: "%s · Refund Desk" } };

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const { demo } = await pageDesk();
  return (
    <html lang="en">
      <body className="flex h-dvh flex-col">
        {demo && (
          <aside aria-label="Demo" className="shrink-0 bg-warn-soft px-3 py-1 text-center text-warn text-xs">
            Demo: sample data, and no real money moves.{" "}
            <Link href="/" className="underline">
              Guide and roles
            </Link>
          </aside>
        )}
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
