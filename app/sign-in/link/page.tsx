import type { Metadata } from "next";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { LanguageMenu } from "@/components/chat/language-menu";
import { RedeemLink } from "@/components/sign-in/redeem-link";
import { LanguageProvider } from "@/components/ui/language";
import { Doorstep } from "@/components/ui/page";
import { isSpentFor } from "@/lib/access/links";
import { currentSettings } from "@/lib/desk/settings/read";
import { sayTo } from "@/lib/domain/saying";
import { signedInCustomer } from "@/lib/web/callers";
import { pageLanguage } from "@/lib/web/language";
import { type PageProps, pageDesk, pageQuery, visitorSay } from "@/lib/web/pages";

export async function generateMetadata(): Promise<Metadata> {
  const title = (await visitorSay())("sign_in.tab");
  return { title, referrer: "origin", robots: { index: false } };
}

export default async function LinkPage(props: PageProps): Promise<ReactNode> {
  const desk = await pageDesk();
  const { token = "", c, lang } = await pageQuery(props);
  const query = new URLSearchParams({ ...(c && { c }), ...(lang && { lang }) });
  const next = query.size > 0 ? `/chat?${query}` : "/chat";
  const customer = await signedInCustomer(desk);
  if (customer && (await isSpentFor(desk, token, customer.id))) redirect(next);
  const { shop } = await currentSettings(desk.db);
  const language = await pageLanguage(desk);
  const say = sayTo(language.reader);
  return (
    <LanguageProvider language={language}>
      <Doorstep title={say("sign_in.title", { shop: shop.name })} description={say("sign_in.once")}>
        <RedeemLink token={token} next={next} />
        <LanguageMenu />
      </Doorstep>
    </LanguageProvider>
  );
}
