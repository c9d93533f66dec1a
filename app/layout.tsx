import type { Metadata } from "next";
import type { ReactNode } from "react";
import { DemoBanner } from "@/components/demo/demo-banner";
import { Providers } from "@/components/ui/providers";
import { pageDesk } from "@/lib/web/pages";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "Refund Desk", template: "%s · Refund Desk" },
};

export default async function RootLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  const { demo } = await pageDesk();
  return (
    <html lang="en">
      <body className="flex h-dvh flex-col">
        {demo && <DemoBanner />}
        <Providers>{children}</Providers>
      </body>
    </html>
  );
}
