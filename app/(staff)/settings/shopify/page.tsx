import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { ShopConnection } from "@/components/settings/shopify/connection";
import { StorefrontChat } from "@/components/settings/shopify/storefront-chat";
import { Badge } from "@/components/ui/badge";
import { Card, Page } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { count } from "@/lib/domain/words";
import { shopStatus } from "@/lib/views/settings/shop-status";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Shopify" };

const STATES = {
  working: <Badge tone="good">Connected</Badge>,
  first_sync: <Badge>First sync</Badge>,
  broken: <Badge tone="bad">Needs attention</Badge>,
};

export default async function ShopifyPage(): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const status = await shopStatus(desk);
  if (!status) notFound();
  const { skips, skipCount } = status;
  const shown = skipCount > skips.length ? ` These are the latest ${skips.length}.` : "";
  return (
    <Page
      title="Shopify"
      description="Orders arrive by themselves, and approved refunds are paid through Shopify."
    >
      <Card title="Connection" actions={STATES[status.state]}>
        <p role="status">{status.summary}</p>
        <ShopConnection status={status} />
      </Card>
      {skipCount > 0 && (
        <Card
          title={`${count(skipCount, "order")} not brought in`}
          description={`Each is read again when it changes in Shopify.${shown}`}
          flush
        >
          <Table
            label="Orders not brought in"
            rows={skips}
            rowKey={({ reference }) => reference}
            columns={[
              { head: "Order", cell: ({ name }) => name },
              { head: "Why", cell: ({ why }) => why },
            ]}
          />
        </Card>
      )}
      <Card title="The chat on your storefront">
        <StorefrontChat deskUrl={desk.config.PUBLIC_URL} />
      </Card>
    </Page>
  );
}
