import Link from "next/link";
import type { ReactNode } from "react";
import { ForgotForm } from "@/components/sign-in/link-forms";
import { Doorstep } from "@/components/ui/page";
import { pageDesk } from "@/lib/web/pages";

export const metadata = { title: "Forgot your password" };

export default async function ForgotPasswordPage(): Promise<ReactNode> {
  const { mail } = await pageDesk();
  return (
    <Doorstep title="Forgot your password?">
      {mail ? (
        <ForgotForm />
      ) : (
        <p>
          This desk sends no mail. Ask an admin for a password link: they make one under Settings,
          Team.
        </p>
      )}
      <p className="text-muted">
        If you are the only admin, run <code>refund-desk recover</code> with your address on the
        desk's machine.
      </p>
      <Link
        href="/sign-in"
        prefetch={false}
        className="self-start text-muted underline hover:text-ink"
      >
        Back to sign-in
      </Link>
    </Doorstep>
  );
}
