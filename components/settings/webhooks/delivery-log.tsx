"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { resend, sendTest } from "@/app/(staff)/settings/webhooks/actions";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Card } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import type { Result } from "@/lib/domain/result";
import { label } from "@/lib/domain/words";
import type { DeliveryView } from "@/lib/views/settings/webhook-deliveries";

const TONES = { delivered: "good", sending: "accent", retrying: "warn", failed: "bad" } as const;

function LastAnswer({ state, lastError, lastStatus, nextAttemptAt }: DeliveryView): ReactNode {
  return (
    <div className="min-w-48">
      {lastError ?? (lastStatus ? `The address answered ${lastStatus}.` : "None yet.")}
      {state === "retrying" && nextAttemptAt && (
        <p className="text-muted text-xs">
          Next attempt: <Time at={nextAttemptAt} />
        </p>
      )}
    </div>
  );
}

export function DeliveryLog({
  deliveries,
  connected,
}: {
  deliveries: DeliveryView[];
  connected: boolean;
}): ReactNode {
  const router = useRouter();
  const toast = useToast();
  const [shown, setShown] = useState<DeliveryView>();
  const test = useAction(sendTest);
  const again = useAction(resend);
  const report = (answer: Result<null>): void => {
    toast({ text: answer.ok ? "Queued. The log will show the answer." : answer.message });
    router.refresh();
  };
  return (
    <Card
      flush
      title="Delivery log"
      description="An event is tried again for three days, until the address answers 2xx."
      actions={
        <Button
          size="small"
          disabled={!connected || test.pending}
          onClick={() => test.run(null).then(report)}
        >
          Send a test event
        </Button>
      }
    >
      {deliveries.length === 0 ? (
        <Empty title="No events yet">
          {connected
            ? "Send a test event to check the address."
            : "Save an address, and events will be listed here."}
        </Empty>
      ) : (
        <Table
          label="Events"
          rows={deliveries}
          rowKey={({ id }) => id}
          columns={[
            {
              head: "Event",
              cell: (delivery) => (
                <button
                  type="button"
                  className="whitespace-nowrap font-medium text-accent hover:underline"
                  onClick={() => setShown(delivery)}
                >
                  {delivery.type}
                </button>
              ),
            },
            {
              head: "State",
              cell: ({ state }) => <Badge tone={TONES[state]}>{label(state)}</Badge>,
            },
            { head: "Created", cell: ({ createdAt }) => <Time at={createdAt} /> },
            { head: "Attempts", numeric: true, cell: ({ attempts }) => attempts },
            { head: "Last answer", cell: (delivery) => <LastAnswer {...delivery} /> },
            {
              head: "Action",
              cell: ({ id, state }) => (
                <Button
                  size="small"
                  disabled={!connected || again.pending || state === "sending"}
                  onClick={() => again.run(id).then(report)}
                >
                  Send again
                </Button>
              ),
            },
          ]}
        />
      )}
      {shown && (
        <Dialog
          wide
          title={shown.type}
          description={`webhook-id: ${shown.id}`}
          onClose={() => setShown(undefined)}
        >
          <pre className="whitespace-pre-wrap break-all rounded-md bg-sunken p-3 text-xs">
            {JSON.stringify(JSON.parse(shown.body), null, 2)}
          </pre>
        </Dialog>
      )}
    </Card>
  );
}
