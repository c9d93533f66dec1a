import type { Metadata } from "next";
import type { ReactNode } from "react";
import { RedeemLink } from "@/components/sign-in/redeem-link";
import { Doorstep } from "@/components/ui/page";
import { currentSettings } from "@/lib/desk/settings/read";
import { type PageProps, pageDesk, pageQuery } from "@/lib/web/pages";

export const metadata: Metadata = {
  title: "Sign in",
  referrer: "origin",
  robots: { index: false },
};

export default async function LinkPage(props: PageProps): Promise<ReactNode> {
  const { shop } = await currentSettings((await pageDesk()).db);
  const { token = "", c: conversationId } = await pageQuery(props);
  return (
    <Doorstep
      title={`Sign in to ${shop.name}`}
      description="This link works once. You then stay signed in on this device for a week."
    >
      <RedeemLink
        token={token}
        next={conversationId ? `/chat?c=${encodeURIComponent(conversationId)}` : "/chat"}
      />
    </Doorstep>
  );
}
