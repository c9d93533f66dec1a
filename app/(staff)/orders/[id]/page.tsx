import type { ReactNode } from "react";
import { StartRefundButton } from "@/components/inbox/start-refund-button";
import { ChangeTable, ConversationLinks, RunLinks } from "@/components/orders/history-tables";
import { LinkedAddresses } from "@/components/orders/linked-addresses";
import { OrderFacts } from "@/components/orders/order-facts";
import { OrderLines } from "@/components/orders/order-lines";
import { OrderBadge } from "@/components/orders/order-table";
import { OutsideRefunds } from "@/components/orders/outside-refunds";
import { RefundHistory } from "@/components/orders/refund-history";
import { SignInLinkButton } from "@/components/orders/sign-in-link-button";
import { WriteFirstButton } from "@/components/orders/write-first";
import { ButtonLink } from "@/components/ui/button";
import { TextLink } from "@/components/ui/links";
import { Card, Page } from "@/components/ui/page";
import { Empty, None } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { hasRole } from "@/lib/domain/actor";
import { PROVIDER_LABELS, type ProviderName } from "@/lib/domain/payment-providers";
import type { OrderEvent } from "@/lib/views/orders/order-events";
import { MOST_SHOWN, orderHistory } from "@/lib/views/orders/order-history";
import { type PageProps, pageId, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Order" };

const PAYOUTS: Partial<Record<ProviderName, string>> = {
  manual: "Refunds are paid by hand",
  demo: "Demo payments: no money moves",
};

function Timeline({ events }: { events: OrderEvent[] }): ReactNode {
  if (events.length === 0) return <None>No dates on record.</None>;
  return (
    <ol className="m-4 flex flex-col gap-3 border-l">
      {events.map(({ at, text }, position) => (
        <li
          // biome-ignore lint/suspicious/noArrayIndexKey: drawn once, on the server, and two events can be alike
          key={position}
          className="relative pl-4 before:absolute before:top-1.5 before:-left-1 before:size-[7px] before:rounded-full before:bg-muted"
        >
          {text}
          <p className="text-muted text-xs">{at ? <Time at={at} /> : "No time on record"}</p>
        </li>
      ))}
    </ol>
  );
}

export default async function OrderPage(props: PageProps): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("support");
  const history = await orderHistory(desk.db, await pageId(props));
  if (!history)
    return (
      <Empty
        title="There is no such order"
        action={<ButtonLink href="/orders">Search the orders</ButtonLink>}
      />
    );
  const { order, customer, events, refunds, outside, changes, conversations, runs } = history;
  return (
    <Page
      title={
        <>
          Order {order.id} <OrderBadge order={order} />
        </>
      }
      description={
        <>
          {customer.name && `${customer.name} · `}
          <TextLink href={`/customers/${customer.id}`}>{customer.email}</TextLink> ·{" "}
          {PAYOUTS[order.provider] ?? `Refunds go through ${PROVIDER_LABELS[order.provider]}`}
          {order.paymentReference && ` (${order.paymentReference})`}
        </>
      }
      actions={
        <>
          {!customer.erasedAt && (
            <>
              <WriteFirstButton
                customer={{ id: customer.id, email: customer.email, name: customer.name }}
                orderId={order.id}
              />
              <SignInLinkButton customerId={customer.id} email={customer.email} />
            </>
          )}
          {order.paidMinor > 0n && <StartRefundButton orderId={order.id} />}
        </>
      }
    >
      <div className="grid items-start gap-4 lg:grid-cols-[1fr_19rem]">
        <div className="flex min-w-0 flex-col gap-4">
          <OrderLines order={order} />
          <Card
            title="Refunds"
            description={refunds.length === MOST_SHOWN && `The latest ${MOST_SHOWN}.`}
            flush
          >
            <div className="divide-y">
              {refunds.map((refund) => (
                <RefundHistory key={refund.id} refund={refund} />
              ))}
              {refunds.length === 0 && <None>None through the desk.</None>}
            </div>
          </Card>
          <OutsideRefunds order={order} outside={outside} mayCorrect={hasRole(staff, "manager")} />
          {changes.length > 0 && (
            <Card title="Cancellations and moves" flush>
              <ChangeTable changes={changes} />
            </Card>
          )}
          {order.notes && (
            <Card
              title="Notes on the order"
              description="Unverified: the customer may have written them."
            >
              <p className="whitespace-pre-wrap">{order.notes}</p>
            </Card>
          )}
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <OrderFacts order={order} />
          {!customer.erasedAt && (
            <LinkedAddresses
              orderId={order.id}
              linked={history.linked.map(({ id, email }) => ({ id, email }))}
            />
          )}
          <Card title="Timeline" flush>
            <Timeline events={events} />
          </Card>
          <Card title="Conversations" flush>
            <ConversationLinks
              conversations={conversations.map(({ id, title, createdAt }) => ({
                id,
                title,
                at: createdAt,
              }))}
            />
          </Card>
          {hasRole(staff, "manager") && (
            <Card title="Runs" flush>
              <RunLinks runs={runs} />
            </Card>
          )}
        </div>
      </div>
    </Page>
  );
}
