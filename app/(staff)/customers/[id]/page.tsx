import type { ReactNode } from "react";
import {
  ChangeTable,
  ConversationLinks,
  None,
  RefundTable,
  RunLinks,
} from "@/components/orders/history-tables";
import { OrderTable, TextLink } from "@/components/orders/order-table";
import { SignInLinkButton } from "@/components/orders/sign-in-link-button";
import { ButtonLink } from "@/components/ui/button";
import { Card, Page } from "@/components/ui/page";
import { PageLinks } from "@/components/ui/page-links";
import { Empty } from "@/components/ui/states";
import { hasRole } from "@/lib/domain/actor";
import { count } from "@/lib/domain/words";
import { type CustomerTotals, customerHistory } from "@/lib/views/orders/customer-history";
import { type PageProps, pageId, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Customer" };

function Totals({
  totals: { orders, refundedOrders, paid, refunded },
}: {
  totals: CustomerTotals;
}): ReactNode {
  if (orders === 0) return null;
  const figures = {
    "Refund rate": `${Math.round((100 * refundedOrders) / orders)}% (${refundedOrders} of ${count(orders, "order")})`,
    Paid: paid.join(" and "),
    "Refunded or held": refunded.join(" and "),
  };
  return (
    <dl className="grid gap-4 rounded-lg border bg-surface p-4 sm:grid-cols-3">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt className="text-muted text-xs">{name}</dt>
          <dd className="font-semibold text-base">{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

export default async function CustomerPage(props: PageProps): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("support");
  const query = await pageQuery(props);
  const history = await customerHistory(desk.db, await pageId(props), query);
  if (!history)
    return (
      <Empty
        title="There is no such customer"
        action={<ButtonLink href="/orders">Search by email</ButtonLink>}
      />
    );
  const { customer, totals, orders, refunds, conversations, changes, runs } = history;
  const pager = (name: "orders" | "refunds" | "conversations"): ReactNode => (
    <PageLinks
      inCard
      path={`/customers/${customer.id}`}
      query={query}
      name={name}
      next={history[name].next_cursor}
    />
  );
  const actions = (
    <>
      {hasRole(staff, "admin") && (
        <ButtonLink href={`/settings/privacy?email=${encodeURIComponent(customer.email)}`}>
          Privacy
        </ButtonLink>
      )}
      <SignInLinkButton customerId={customer.id} email={customer.email} />
    </>
  );
  return (
    <Page
      title={customer.erasedAt ? "Erased customer" : (customer.name ?? customer.email)}
      description={
        customer.erasedAt
          ? "Their name, address and words are gone. The books stay whole."
          : customer.name && customer.email
      }
      actions={!customer.erasedAt && actions}
    >
      <Totals totals={totals} />
      <Card title="Orders" flush>
        {orders.data.length > 0 ? <OrderTable orders={orders.data} /> : <None>No orders.</None>}
        {pager("orders")}
      </Card>
      <div className="grid items-start gap-4 lg:grid-cols-[1fr_19rem]">
        <div className="flex min-w-0 flex-col gap-4">
          <Card title="Refunds" flush>
            <RefundTable refunds={refunds.data} />
            {pager("refunds")}
          </Card>
          {changes.length > 0 && (
            <Card title="Latest cancellations and moves" flush>
              <ChangeTable changes={changes} />
            </Card>
          )}
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <Card title="Conversations" flush>
            <ConversationLinks conversations={conversations.data} />
            {pager("conversations")}
          </Card>
          {hasRole(staff, "manager") && (
            <Card
              title="Latest runs"
              actions={<TextLink href={`/runs?customer=${customer.id}`}>All runs</TextLink>}
              flush
            >
              <RunLinks runs={runs} />
            </Card>
          )}
        </div>
      </div>
    </Page>
  );
}
