import type { ReactNode } from "react";
import { DemoButton } from "@/components/sign-in/demo-button";
import { PasswordForm } from "@/components/sign-in/password-form";
import { Doorstep } from "@/components/ui/page";
import { DEMO_PEOPLE } from "@/lib/demo/people";
import { type PageProps, pageDesk, pageQuery } from "@/lib/web/pages";

export const metadata = { title: "Sign in" };

export default async function SignInPage(props: PageProps): Promise<ReactNode> {
  const desk = await pageDesk();
  const { next: asked = "" } = await pageQuery(props);
  // Only a path on this site, so that a sign-in link cannot send anyone elsewhere.
  const next = /^\/(?![/\\])[^\s\\]*$/.test(asked) ? asked : "/inbox";
  const people = DEMO_PEOPLE.filter(({ role }) => (role === "customer") === next.startsWith("/chat"));
  return (
    <Doorstep title="Sign in to Refund Desk">
      {desk.demo ? people.map((person) => <DemoButton key={person.email} person={person} next={next} />) : <PasswordForm next={next} />}
    </Doorstep>
  );
}
