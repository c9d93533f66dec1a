import type { ReactNode } from "react";
import { AlwaysCheckButton } from "@/components/orders/always-check-button";
import { CustomerNotes } from "@/components/orders/customer-notes";
import {
  ChangeTable,
  ConversationLinks,
  RefundTable,
  RunLinks,
} from "@/components/orders/history-tables";
import { OrderTable } from "@/components/orders/order-table";
import { SignInLinkButton } from "@/components/orders/sign-in-link-button";
import { WriteFirstButton } from "@/components/orders/write-first";
import { ButtonLink } from "@/components/ui/button";
import { TextLink } from "@/components/ui/links";
import { Card, Page } from "@/components/ui/page";
import { PageLinks } from "@/components/ui/page-links";
import { Empty, None, Notice } from "@/components/ui/states";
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
      {(!customer.alwaysCheck || hasRole(staff, "manager")) && (
        <AlwaysCheckButton customerId={customer.id} isMarked={customer.alwaysCheck} />
      )}
      <WriteFirstButton
        customer={{ id: customer.id, email: customer.email, name: customer.name }}
      />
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
      {customer.alwaysCheck && (
        <Notice tone="warn">
          Always check: every request needs a person's look, and no standing approval covers it. A
          manager can take this off.
        </Notice>
      )}
      <Totals totals={totals} />
      <Card
        title="Orders"
        description={
          history.linkedOrderIds.length > 0 &&
          `Linked, and placed by someone else: ${history.linkedOrderIds.join(", ")}`
        }
        flush
      >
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
          {!customer.erasedAt && (
            <CustomerNotes customerId={customer.id} notes={history.notes} me={staff} />
          )}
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
