import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { displayMoney } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";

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
