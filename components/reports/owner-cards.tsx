import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { TextLink } from "@/components/ui/links";
import { Card } from "@/components/ui/page";
import { count } from "@/lib/domain/words";
import type { OwnerFigures } from "@/lib/views/reports/owner-figures";
import { Figures, Shares } from "./figures";

export function ServiceCard({ demo, service }: OwnerFigures): ReactNode {
  return (
    <Card title="Service" actions={demo && <Badge>Scripted model or demo payments</Badge>} flush>
      <Figures figures={service} />
    </Card>
  );
}

export function RateCards({
  demo,
  refundRate,
  reasons,
  products,
  moreProducts,
  goodwill,
}: OwnerFigures): ReactNode {
  if (reasons.length === 0) return null;
  const badge = demo && <Badge>Demo payments</Badge>;
  return (
    <div className="grid gap-4 md:grid-cols-[repeat(auto-fit,minmax(18rem,1fr))]">
      <Card
        title="Refund rate by reason"
        description={
          <TextLink href={refundRate.href}>
            {refundRate.value} in all: {refundRate.note}
          </TextLink>
        }
        actions={badge}
        flush
      >
        <Shares shares={reasons} />
      </Card>
      {products.length > 0 && (
        <Card
          title="Refund rate by product"
          description={`Most cases first${moreProducts > 0 ? `; ${count(moreProducts, "other")} not shown` : ""}`}
          actions={badge}
          flush
        >
          <Shares shares={products} />
        </Card>
      )}
      {goodwill.length > 0 && (
        <Card title="Goodwill by reason" description="Most cases first" actions={badge} flush>
          <Shares shares={goodwill} />
        </Card>
      )}
    </div>
  );
}

const COUNTING = {
  Contacts: "Conversations, by chat or form, on the day that the customer first wrote.",
  "Settled without a person’s reply":
    "Contacts that were answered with no hand-over and no word from staff, and for which nothing waits but a look at a refusal. Approving a refund is not a reply.",
  "Time to first answer":
    "From the customer’s first words to any answer. In a contact that was handed over, only a person’s counts.",
  "Time to a person’s reply": "From the customer’s first words to staff’s first.",
  "Time to payment": "From a case’s opening to its first payment, on the day of that payment.",
  "Refund rate":
    "Cases paid in the period, divided by orders placed in it; for a product, by the orders that hold it. A refund may be for an earlier order, so a rate can pass 100%. Orders with no date, reversed payments and refunds made outside the desk are left out.",
  Goodwill: "What a case was paid for that reason, on the day of the first such payment.",
};

export function CountingNote(): ReactNode {
  return (
    <details className="rounded-lg border bg-surface px-4 py-2.5">
      <summary className="cursor-pointer font-medium">How these are counted</summary>
      <dl className="mt-2 grid gap-x-4 gap-y-1 md:grid-cols-[auto_1fr]">
        {Object.entries(COUNTING).map(([name, how]) => (
          <div key={name} className="contents">
            <dt>{name}</dt>
            <dd className="text-muted">{how}</dd>
          </div>
        ))}
      </dl>
      <p className="mt-2 text-muted">
        Days are the shop’s. Times are medians, within 10%, and leave out whoever still waits.
      </p>
    </details>
  );
}
