"use client";

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { stop } from "@/app/(staff)/runs/actions";
import { Button } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { Card, Page } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";
import type { Trace } from "@/lib/views/runs/trace";
import { Outcomes } from "./outcomes";
import { RunMarks } from "./run-marks";
import { RunSummary } from "./run-summary";
import { Steps } from "./steps";

function Words({ text, missing }: { text: string | null; missing?: string }): ReactNode {
  return text ? (
    <p className="whitespace-pre-wrap">{text}</p>
  ) : (
    <p className="text-muted">{missing}</p>
  );
}

/** A customer's words and a model's never share a box. */
function Exchange({ trace }: { trace: Trace }): ReactNode {
  return (
    <div className="grid gap-4 md:grid-cols-2">
      <Card title="The customer wrote">
        <Words text={trace.message} missing="The message has been removed." />
      </Card>
      <Card title="The customer was told">
        <Words
          text={trace.reply}
          missing={trace.state === "ended" ? "Nothing was posted to the chat." : "Nothing yet."}
        />
      </Card>
      {trace.withheldReply && (
        <Card
          title="Withheld reply"
          description="The model wrote this, and the customer never saw it. The sentence at the top says why."
          className="md:col-span-2"
        >
          <Words text={trace.withheldReply} />
        </Card>
      )}
    </div>
  );
}

const LIVE_POLL_MS = 1000;

interface TraceViewProps {
  initial: Trace;
  /** The position of the step to open. */
  step?: number;
  isManager: boolean;
  /** For the page's header. */
  actions: ReactNode;
}

function mayChange({ state, steps }: Trace): boolean {
  return state !== "ended" || steps.some((step) => step.charge === "reserved");
}

export function TraceView({ initial, step, isManager, actions }: TraceViewProps): ReactNode {
  const { data, error, refetch } = useQuery({
    queryKey: ["cases", "trace", initial.id, step],
    queryFn: () =>
      fetchJson<Trace>(`/api/console/runs/${encodeURIComponent(initial.id)}?step=${step ?? 0}`),
    initialData: initial,
    gcTime: 0,
    refetchInterval: ({ state }) => (state.data && mayChange(state.data) ? LIVE_POLL_MS : false),
  });
  const stopping = useAction(stop);
  return (
    <Page
      title={
        <span className="flex flex-wrap items-center gap-2">
          Trace <RunMarks run={data} />
        </span>
      }
      actions={
        <>
          {data.state !== "ended" && (
            <Button
              variant="danger"
              disabled={stopping.pending}
              onClick={() => stopping.run(data.id).then(() => refetch())}
            >
              Stop this run
            </Button>
          )}
          {actions}
        </>
      }
    >
      <p aria-live="polite" className="-mt-2 max-w-4xl text-base">
        {data.sentence}
      </p>
      <Notice tone="bad">{stopping.error}</Notice>
      <Notice tone="warn">{error && `This may be out of date. ${error.message}`}</Notice>
      <RunSummary trace={data} isManager={isManager} />
      <Exchange trace={data} />
      <Steps trace={data} opened={step} />
      <Outcomes trace={data} />
    </Page>
  );
}
