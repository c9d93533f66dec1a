import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { displayMinor, displayMoney, toMoney } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import type { OutsideSource } from "@/lib/domain/outside-refunds";
import type { OrderHistory } from "@/lib/views/orders/order-history";
import { CorrectFigureButton } from "./correct-figure";

const SOURCES: Record<OutsideSource, string> = {
  provider: "The payment provider",
  sheet: "An imported file",
  shop: "The shop",
  settled: "Set by a manager, or carried over",
};

export function OutsideRefunds({
  order,
  outside,
  mayCorrect,
}: Pick<OrderHistory, "order" | "outside"> & { mayCorrect: boolean }): ReactNode {
  if (outside.length === 0) return null;
  const show = (minor: bigint): string => displayMinor(minor, order.currency);
  const counted = toMoney(order.refundedElsewhereMinor, order.currency);
  return (
    <Card
      title="Refunds in other records"
      description={`${show(order.refundedElsewhereMinor)} counts as refunded outside the desk.`}
      actions={mayCorrect && <CorrectFigureButton orderId={order.id} counted={counted} />}
      flush
    >
      <Table
        label="Refunds in other records"
        rows={outside}
        rowKey={({ id }) => id}
        columns={[
          { head: "First seen", wideOnly: true, cell: ({ seenAt }) => <Time at={seenAt} /> },
          { head: "Told by", cell: ({ source }) => SOURCES[source] },
          { head: "Amount", numeric: true, cell: ({ amountMinor }) => show(amountMinor) },
          {
            head: "The desk's own",
            numeric: true,
            cell: (row) => show(row.amountMinor - row.countedMinor),
          },
        ]}
      />
    </Card>
  );
}

/** Where the order went, and how far its record can be trusted. */
export function OrderFacts({ order }: { order: Order }): ReactNode {
  const { known, tracking, shopState, sourceAt, shopPaid } = order;
  const place = [order.postcode, order.country].filter(Boolean).join(", ");
  const cautions = [
    order.disputed && "The payment is disputed with the bank.",
    shopState && "It was changed here, and the shop's own record does not show that yet.",
    ...(known.doubts ?? []).map(({ text }) => text),
  ].filter((text) => typeof text === "string");
  if (!place && !sourceAt && !known.dispatchOnly && cautions.length + tracking.length === 0)
    return null;
  return (
    <Card title="The shop's record">
      {cautions.map((text) => (
        <p key={text}>
          <Badge tone="warn">Check</Badge> {text}
        </p>
      ))}
      {known.dispatchOnly && <p>It says that the order was sent, not whether it arrived.</p>}
      {shopPaid && shopPaid.currency !== order.currency && (
        <p>
          The payment came to {displayMoney(shopPaid)} in your own currency. Refunds are made in{" "}
          {order.currency}.
        </p>
      )}
      {place && <p>Sent to {place}</p>}
      {tracking.map(({ carrier, number, url }) => {
        const name = [carrier, number].filter(Boolean).join(" ") || "Tracking";
        return (
          <p key={`${name}${url}`} className="break-words">
            {url ? (
              <a href={url} rel="noreferrer" target="_blank" className="link">
                {name}
              </a>
            ) : (
              name
            )}
          </p>
        );
      })}
      {sourceAt && (
        <p className="text-muted text-xs">
          Last changed in the shop <Time at={sourceAt} />
        </p>
      )}
    </Card>
  );
}
