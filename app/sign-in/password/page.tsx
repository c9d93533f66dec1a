import type { ReactNode } from "react";
import { NewPasswordForm } from "@/components/sign-in/new-password-form";
import { ButtonLink } from "@/components/ui/button";
import { Doorstep } from "@/components/ui/page";
import { staffOfLink } from "@/lib/access/staff/set-password";
import { type PageProps, pageDesk, pageQuery } from "@/lib/web/pages";

export const metadata = { title: "Choose your password" };

export default async function ChoosePasswordPage(props: PageProps): Promise<ReactNode> {
  const desk = await pageDesk();
  const { token = "" } = await pageQuery(props);
  const staff = await staffOfLink(desk, token);
  if (!staff) {
    return (
      <Doorstep
        title="That link is used or too old"
        description="If you have chosen your password, sign in with it."
      >
        <ButtonLink href="/sign-in" variant="primary">
          Sign in
        </ButtonLink>
        <ButtonLink href="/sign-in/forgot">Get a new link</ButtonLink>
      </Doorstep>
    );
  }
  return (
    <Doorstep title="Choose your password">
      <NewPasswordForm token={token} email={staff.email} />
    </Doorstep>
  );
}
