import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { LanguageMenu } from "@/components/chat/language-menu";
import { DemoButton } from "@/components/sign-in/demo-button";
import { CustomerLinkForm } from "@/components/sign-in/link-forms";
import { OidcButton } from "@/components/sign-in/oidc-button";
import { PasswordForm } from "@/components/sign-in/password-form";
import { LanguageProvider } from "@/components/ui/language";
import { Doorstep } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { IDENTITY_REFUSALS } from "@/lib/access/sign-in";
import { currentSettings } from "@/lib/desk/settings/read";
import { sayTo } from "@/lib/domain/saying";
import { DEMO_PEOPLE } from "@/lib/evals/demo/people";

import { pageLanguage } from "@/lib/web/language";
import { type PageProps, pageDesk, pageQuery, visitorSay } from "@/lib/web/pages";

export async function generateMetadata(props: PageProps): Promise<Metadata> {
  const isForCustomer = (await pageQuery(props)).next?.startsWith("/chat");
  return { title: isForCustomer ? (await visitorSay())("sign_in.tab") : "Sign in" };
}

/** Only known sentences, so that nobody can make the page say their own. */
function errorText(code: string): string {
  const known = Object.values(IDENTITY_REFUSALS).find((refusal) => refusal.code === code);
  return (
    known?.message ??
    "Signing in did not finish. Try again; if it keeps failing, the cause is in the server's log."
  );
}

function OtherWay({ href, children }: { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} prefetch={false} className="self-start text-muted underline hover:text-ink">
      {children}
    </Link>
  );
}

export default async function SignInPage(props: PageProps): Promise<ReactNode> {
  const desk = await pageDesk();
  const { next: asked = "", error, lang } = await pageQuery(props);
  // Only a path on this site, so that a sign-in link cannot send anyone elsewhere.
  const next = /^\/(?![/\\])[^\s\\]*$/.test(asked) ? asked : desk.demo ? "/inbox" : "/";
  const forCustomer = next.startsWith("/chat");
  const people = DEMO_PEOPLE.filter(
    ({ role }) => desk.demo && (role === "customer") === forCustomer,
  );
  const demoButtons = people.map((person) => (
    <DemoButton key={person.email} person={person} next={next} />
  ));
  if (forCustomer) {
    const { shop } = await currentSettings(desk.db);
    const language = await pageLanguage(desk);
    const say = sayTo(language.reader);
    const inLanguage = lang ? `?lang=${language.reader.locale}` : "";
    return (
      <LanguageProvider language={language}>
        <Doorstep
          title={say("sign_in.title", { shop: shop.name })}
          description={!desk.demo && say("sign_in.how")}
        >
          {desk.demo ? demoButtons : <CustomerLinkForm next={next} />}
          <OtherWay href={`/contact${inLanguage}`}>{say("contact.link")}</OtherWay>
          {shop.withdrawal_countries.length > 0 && (
            <OtherWay href={`/withdraw${inLanguage}`}>{say("withdraw.start")}</OtherWay>
          )}
          <OtherWay href="/sign-in">{say("sign_in.staff")}</OtherWay>
          <LanguageMenu />
        </Doorstep>
      </LanguageProvider>
    );
  }
  return (
    <Doorstep title="Sign in to Refund Desk">
      <Notice tone="bad">{error && errorText(error)}</Notice>
      {desk.config.OIDC_ISSUER && <OidcButton next={next} />}
      {desk.demo ? demoButtons : <PasswordForm next={next} />}
      {!desk.demo && <OtherWay href="/sign-in/forgot">Forgot your password?</OtherWay>}
      <OtherWay href="/sign-in?next=/chat">A customer? Ask about your order</OtherWay>
    </Doorstep>
  );
}
