"use client";

import { ListChecks, Sparkles, Wrench } from "lucide-react";
import { Tabs } from "radix-ui";
import { type ReactNode, useState } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { elapsed } from "@/lib/domain/words";
import type { Trace } from "@/lib/views/runs/trace";
import type { TraceStep } from "@/lib/views/runs/trace-steps";
import { StepDetail, StepMarks, stepName } from "./step-detail";

function StepTab({ step }: { step: TraceStep }): ReactNode {
  const Icon = step.kind === "model" ? Sparkles : step.reading ? ListChecks : Wrench;
  return (
    <Tabs.Trigger
      value={String(step.position)}
      className="flex shrink-0 items-center gap-2 border-transparent border-l-2 px-3 py-2 text-left -outline-offset-2 hover:bg-page data-[state=active]:border-accent data-[state=active]:bg-page data-[state=active]:font-medium"
    >
      <Icon size={14} aria-hidden className="shrink-0 text-muted" />
      <span className="truncate">{stepName(step)}</span>
      <StepMarks step={step} />
      <span className="ml-auto whitespace-nowrap font-normal text-muted text-xs">
        {step.kind === "model" && `${step.runningCost} so far`}
        <span className="inline-block w-14 text-right">
          {step.charge !== "reserved" && elapsed(step.durationMs)}
        </span>
      </span>
    </Tabs.Trigger>
  );
}

/**
 * Until a step is chosen, a live run shows its newest, and an ended one the model call that
 * failed it, or else the first tool call that did not go through, or else the reading.
 */
export function Steps({ trace, opened }: { trace: Trace; opened?: number }): ReactNode {
  const { steps, earlier, later, state } = trace;
  const [chosen, choose] = useState(opened?.toString());
  const lastCall = later === null ? steps.findLast(({ kind }) => kind === "model") : undefined;
  const telling =
    (lastCall?.outcome === "ok" ? undefined : lastCall) ??
    steps.find(({ kind, outcome }) => kind === "tool" && outcome !== "ok") ??
    steps.find(({ reading }) => reading) ??
    steps[0];
  const shown =
    steps.find((step) => String(step.position) === chosen) ??
    (state === "ended" ? telling : steps.at(-1));
  const pageLink = (position: number | null, name: string): ReactNode =>
    position !== null && (
      <ButtonLink href={`?step=${position}`} prefetch={false} scroll={false} size="small">
        {name}
      </ButtonLink>
    );
  const pages = (
    <div className="flex gap-2">
      {pageLink(earlier, "Earlier steps")}
      {pageLink(later, "Later steps")}
    </div>
  );
  return (
    <Card title="Steps" actions={pages} flush>
      {shown ? (
        <Tabs.Root
          orientation="vertical"
          value={String(shown.position)}
          onValueChange={choose}
          className="md:flex"
        >
          <Tabs.List
            aria-label="Steps"
            className="flex max-h-64 shrink-0 flex-col overflow-y-auto border-b md:max-h-[32rem] md:w-2/5 md:border-b-0"
          >
            {steps.map((step) => (
              <StepTab key={step.position} step={step} />
            ))}
          </Tabs.List>
          <Tabs.Content
            value={String(shown.position)}
            className="min-w-0 flex-1 p-4 -outline-offset-2 md:max-h-[32rem] md:overflow-y-auto md:border-l"
          >
            <StepDetail step={shown} />
          </Tabs.Content>
        </Tabs.Root>
      ) : (
        <Empty title={state === "ended" ? "No steps" : "No steps yet"}>
          {earlier === null && "No model and no tool has been called."}
        </Empty>
      )}
    </Card>
  );
}
