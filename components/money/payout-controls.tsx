"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { saveSettings } from "@/app/(staff)/settings/actions";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { Card } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import { count } from "@/lib/domain/words";
import type { PayoutControls as Controls, ProviderHealth } from "@/lib/views/money/payouts";
import { CapDialog } from "./cap-dialog";
import { REFRESH_MS } from "./payout-lists";

function Switch({
  name,
  paused,
  effect,
  onToggle,
}: {
  name: string;
  paused: boolean;
  effect: string;
  onToggle(): void;
}): ReactNode {
  return (
    <div className="flex items-start justify-between gap-3">
      <div>
        <p className="font-medium">
          {name} <Badge tone={paused ? "warn" : "good"}>{paused ? "Paused" : "On"}</Badge>
        </p>
        <p className="text-muted text-xs">{effect}</p>
      </div>
      <Button
        size="small"
        aria-label={`${paused ? "Resume" : "Pause"} ${name.toLowerCase()}`}
        onClick={onToggle}
      >
        {paused ? "Resume" : "Pause"}
      </Button>
    </div>
  );
}

function Provider({ label, webhooks, breaker }: ProviderHealth): ReactNode {
  return (
    <>
      <p className="font-medium">
        {label}{" "}
        {breaker.failures === 0 ? (
          <Badge tone="good">No failures</Badge>
        ) : (
          <Badge tone="bad">{breaker.retryAt ? "Backing off" : "Retrying"}</Badge>
        )}
      </p>
      {breaker.failures > 0 && (
        <p>
          {count(breaker.failures, "failure")} in a row. {breaker.lastError}{" "}
          {breaker.retryAt && (
            <>
              Next try: <Time at={breaker.retryAt} />.
            </>
          )}
        </p>
      )}
      <p className="text-muted text-xs">
        Three failures in a row slow payouts down until {label} answers again.{" "}
        {webhooks
          ? "News comes by webhook and by polling."
          : "No webhook secret is set, so news comes by polling."}
      </p>
    </>
  );
}

export function PayoutControls({ initial }: { initial: Controls }): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ["cases", "payouts", "controls"],
    queryFn: () => fetchJson<Controls>("/api/console/payouts/controls"),
    initialData: initial,
    refetchInterval: REFRESH_MS,
  });
  const router = useRouter();
  const action = useAction(saveSettings);
  const [settingCap, setSettingCap] = useState(false);
  const save = async (patch: Record<string, unknown>): Promise<void> => {
    await action.run({ version: data.version, patch });
    await refetch();
    // The console's banners are drawn on the server.
    router.refresh();
  };
  return (
    <>
      <Notice tone="bad">{action.error ?? error?.message}</Notice>
      <div className="grid gap-4 lg:grid-cols-3">
        <Card title="Switches">
          <Switch
            name="Payouts"
            paused={data.payoutsPaused}
            effect="While paused, approved refunds wait."
            onToggle={() => save({ payouts: { paused: !data.payoutsPaused } })}
          />
          {data.modelPaused !== null && (
            <Switch
              name="Model"
              paused={data.modelPaused}
              effect="While paused, customers get the form."
              onToggle={() => save({ model: { paused: !data.modelPaused } })}
            />
          )}
        </Card>
        <Card title="Daily cap">
          {data.caps.length === 0 && (
            <p className="text-muted">No cap is set, so any approved amount is sent.</p>
          )}
          {data.caps.map(({ currency, cap, sentToday }) => (
            <div key={currency} className="flex items-center justify-between gap-3">
              <p>
                <span className="font-medium">{sentToday}</span> of {cap} sent today
              </p>
              <Button
                variant="quiet"
                size="small"
                aria-label={`Remove the ${currency} cap`}
                onClick={() => save({ payouts: { daily_cap: { [currency]: null } } })}
              >
                Remove
              </Button>
            </div>
          ))}
          <Button size="small" className="self-start" onClick={() => setSettingCap(true)}>
            Set a cap
          </Button>
        </Card>
        <Card title="Payment provider">
          {data.providers.map((provider) => (
            <Provider key={provider.label} {...provider} />
          ))}
          {data.providers.length === 0 && (
            <p className="text-muted">
              {data.demo
                ? "The demo provider marks refunds as paid. No money moves."
                : "None is connected, so the desk sends no money by itself."}
            </p>
          )}
        </Card>
      </div>
      {settingCap && (
        <CapDialog controls={data} onSaved={refetch} onClose={() => setSettingCap(false)} />
      )}
    </>
  );
}
