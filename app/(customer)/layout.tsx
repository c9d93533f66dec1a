import type { ReactNode } from "react";
import { LanguageProvider } from "@/components/ui/language";
import { signedInCustomer } from "@/lib/web/callers";
import { pageLanguage } from "@/lib/web/language";
import { pageDesk } from "@/lib/web/pages";

export default async function CustomerLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  const desk = await pageDesk();
  const language = await pageLanguage(desk, await signedInCustomer(desk));
  return <LanguageProvider language={language}>{children}</LanguageProvider>;
}
