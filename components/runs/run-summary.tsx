import { clsx } from "clsx";
import type { ReactNode } from "react";
import { TextLink } from "@/components/ui/links";
import { Card } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { label } from "@/lib/domain/words";
import type { Gauge, Trace } from "@/lib/views/runs/trace";
import { Facts } from "./facts";

function GaugeBar({ name, used, limit, share, stopped }: Gauge): ReactNode {
  return (
    <li className="min-w-0">
      <p className="text-muted text-xs">
        {name} {stopped && <span className="font-medium text-warn">· stopped the run</span>}
      </p>
      <p>
        <span className="font-semibold text-base">{used}</span>{" "}
        <span className="text-muted">of {limit}</span>
      </p>
      <div className="mt-1 h-1.5 rounded-full bg-sunken">
        <div
          className={clsx("h-full rounded-full", stopped ? "bg-warn" : "bg-accent")}
          style={{ width: `${share * 100}%` }}
        />
      </div>
    </li>
  );
}

export function RunSummary({ trace, isManager }: { trace: Trace; isManager: boolean }): ReactNode {
  const version = `Version ${trace.settingsVersion}`;
  const history = (
    <TextLink href={`/settings/history?cursor=${trace.settingsVersion + 1}`}>{version}</TextLink>
  );
  const notes = [
    trace.costEstimated && "The cost is estimated: at least one call has no reported usage.",
    trace.partial &&
      "The run is partial: it stopped before its work was finished. What it had already done stands.",
    trace.scripted &&
      "A script played the model, so the tokens and cost are samples and nothing was spent.",
  ].filter((note) => note !== false);
  return (
    <Card>
      <ul
        aria-label="Use of the limits"
        className="grid grid-cols-2 gap-x-6 gap-y-3 md:grid-cols-4"
      >
        {trace.gauges.map((gauge) => (
          <GaugeBar key={gauge.name} {...gauge} />
        ))}
      </ul>
      {notes.length > 0 && <p className="text-muted text-xs">{notes.join(" ")}</p>}
      <div className="border-t pt-3">
        <Facts
          facts={{
            Customer: (
              <TextLink href={`/customers/${trace.customerId}`}>{trace.customerEmail}</TextLink>
            ),
            Asked: <Time at={trace.createdAt} />,
            Mode: label(trace.mode),
            "Task class": label(trace.taskClass),
            Model: trace.model,
            Limits: isManager ? history : version,
            "Limits' owner": trace.limitsOwner,
          }}
        />
      </div>
    </Card>
  );
}
