import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { TextLink } from "@/components/ui/links";
import { Card } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { count } from "@/lib/domain/words";
import type { Dashboard, Refunded } from "@/lib/views/reports/dashboard";
import type { OwnerFigures } from "@/lib/views/reports/owner-figures";
import { CostsCard } from "./costs-card";
import { Figures, Shares } from "./figures";
import { CountingNote, RateCards, ServiceCard } from "./owner-cards";

function RefundedCard({ currency, demo, total, reasons }: Refunded): ReactNode {
  return (
    <Card
      title={`Refunded in ${currency}`}
      description={
        <TextLink href={total.href}>
          {total.value} in all: {total.note}
        </TextLink>
      }
      actions={demo && <Badge>Demo payments</Badge>}
      flush
    >
      <Shares shares={reasons} />
    </Card>
  );
}

function Nothing({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <Card flush>
      <Empty title={title}>{children}</Empty>
    </Card>
  );
}

export function DashboardView({
  headline,
  costs,
  scriptedRuns,
  stops,
  modes,
  refunded,
  owner,
}: Dashboard & { owner: OwnerFigures[] }): ReactNode {
  const scripted =
    scriptedRuns > 0 && `Includes ${count(scriptedRuns, "run")} of a scripted model.`;
  return (
    <>
      {owner.map((each) => (
        <ServiceCard key={String(each.demo)} {...each} />
      ))}
      <Card title="Waiting customers" flush>
        <Figures figures={headline} />
      </Card>
      {refunded.length > 0 ? (
        <div className="grid gap-4 md:grid-cols-[repeat(auto-fit,minmax(18rem,1fr))]">
          {refunded.map((each) => (
            <RefundedCard key={`${each.currency} ${each.demo}`} {...each} />
          ))}
        </div>
      ) : (
        <Nothing title="Nothing was refunded in this period">
          A refund counts on the day that it is paid.
        </Nothing>
      )}
      {owner.map((each) => (
        <RateCards key={String(each.demo)} {...each} />
      ))}
      <CountingNote />
      {costs.map((each) => (
        <CostsCard key={`${each.currency} ${each.scripted}`} costs={each} />
      ))}
      {costs.length === 0 && (
        <Nothing title="No model was called in this period">
          Costs show here once a run has used one.
        </Nothing>
      )}
      {stops.length > 0 && (
        <div className="grid gap-4 md:grid-cols-2">
          <Card title="Runs by stop reason" description={scripted} flush>
            <Shares shares={stops} />
          </Card>
          <Card title="Runs by mode" description={scripted} flush>
            <Shares shares={modes} />
          </Card>
        </div>
      )}
    </>
  );
}
