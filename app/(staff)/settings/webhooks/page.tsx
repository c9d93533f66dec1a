import type { Metadata } from "next";
import type { ReactNode } from "react";
import { SigningSecret } from "@/components/settings/signing-secret";
import { AddressForm } from "@/components/settings/webhooks/address-form";
import { DeliveryLog } from "@/components/settings/webhooks/delivery-log";
import { KeepFresh } from "@/components/ui/keep-fresh";
import { Card, Page } from "@/components/ui/page";
import { PageLinks } from "@/components/ui/page-links";
import { shownSettings } from "@/lib/desk/settings/read";
import { listDeliveries } from "@/lib/views/settings/webhook-deliveries";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata: Metadata = { title: "Webhooks" };

export default async function WebhooksPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("admin");
  const { cursor } = await pageQuery(props);
  const settings = await shownSettings(desk.db);
  const { data, next_cursor } = await listDeliveries(desk.db, { limit: 25, cursor });
  return (
    <Page
      title="Webhooks"
      description="Tell the shop's own systems about refunds, cancellations and booking changes. With no address, a cancellation or a change becomes a task for staff."
    >
      <div className="grid gap-4 lg:grid-cols-2">
        <AddressForm settings={settings} />
        <Card title="Signing secret">
          <SigningSecret use="webhook" />
        </Card>
      </div>
      <DeliveryLog deliveries={data} connected={settings.webhooks.url !== null} />
      {data.some(({ nextAttemptAt }) => nextAttemptAt) && <KeepFresh everyMs={2000} />}
      <PageLinks path="/settings/webhooks" query={{ cursor }} next={next_cursor} />
    </Page>
  );
}
