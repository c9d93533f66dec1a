import type { ReactNode } from "react";
import { CopyField } from "@/components/ui/copy-field";
import { scriptTag } from "@/lib/support/widget/snippets";

export function StorefrontChat({ deskUrl }: { deskUrl: string }): ReactNode {
  return (
    <>
      <p>
        In the Shopify app's settings, add an app proxy with the prefix <code>apps</code>, the
        subpath <code>refund-desk</code> and this address. It tells the chat who is signed in.
      </p>
      <CopyField label="Proxy URL" value={`${deskUrl}/api/shopify/proxy`} />
      <p>
        Then paste this into your theme's <code>layout/theme.liquid</code>, just before{" "}
        <code>&lt;/body&gt;</code>.
      </p>
      <CopyField label="Snippet for your theme" value={scriptTag(deskUrl, "/apps/refund-desk")} />
    </>
  );
}
