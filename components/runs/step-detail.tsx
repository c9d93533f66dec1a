import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { indentJson } from "@/lib/domain/indent-json";
import { elapsed, label } from "@/lib/domain/words";
import type { TraceStep } from "@/lib/views/runs/trace-steps";
import { Facts } from "./facts";
import { ReadingDetail } from "./reading-detail";

const OUTCOME_TONES: Record<string, Tone> = {
  already_done: "neutral",
  not_due: "warn",
  refused: "warn",
};

const CHARGE_NOTES = {
  reserved: "The call is under way. Its worst case is reserved against the budget.",
  charged: null,
  estimated:
    "The provider reported no usage for this call, so its tokens and cost are estimated at the worst case that was reserved.",
  released: "The provider did no paid work, so the reservation was released.",
};

export function stepName({ call, name, reading }: TraceStep): string {
  if (reading) return "The reading";
  return call === null ? name || "Unnamed tool" : `Model call ${call}`;
}

export function StepMarks({ step: { outcome, charge, byCode } }: { step: TraceStep }): ReactNode {
  return (
    <>
      {byCode && <Badge>By code</Badge>}
      {charge === "reserved" && <Badge tone="accent">Under way</Badge>}
      {outcome && outcome !== "ok" && (
        <Badge tone={OUTCOME_TONES[outcome] ?? "bad"}>{label(outcome)}</Badge>
      )}
    </>
  );
}

function Text({ name, text }: { name: string; text: string | null }): ReactNode {
  return (
    <div>
      <h4 className="mb-1 text-muted text-xs">{name}</h4>
      {text ? (
        <pre className="wrap-anywhere whitespace-pre-wrap rounded-md bg-sunken p-3 font-mono text-xs">
          {indentJson(text)}
        </pre>
      ) : (
        <p className="text-muted">No text is on record.</p>
      )}
    </div>
  );
}

function ModelCall({ step }: { step: TraceStep }): ReactNode {
  const note = step.charge && CHARGE_NOTES[step.charge];
  const settled = step.charge !== "reserved";
  const tokens = (count: number): string => count.toLocaleString("en");
  return (
    <>
      <Facts
        facts={{
          "Tokens in":
            settled && `${tokens(step.inputTokens)} (${tokens(step.cachedTokens)} cached)`,
          "Tokens out": settled && tokens(step.outputTokens),
          Reserved: step.reserved,
          Cost: settled && `${step.cost}${step.charge === "estimated" ? ", estimated" : ""}`,
          "Running cost": step.runningCost,
          Time: settled && elapsed(step.durationMs),
          "Provider request id": settled && (step.providerRequestId ?? "None given"),
        }}
      />
      {note && <p className="text-muted">{note}</p>}
      {settled && (
        <Text
          name={step.outcome === "ok" ? "The model's answer (unverified)" : "Result"}
          text={step.result}
        />
      )}
    </>
  );
}

function ToolCall({ step }: { step: TraceStep }): ReactNode {
  if (step.reading) return <ReadingDetail reading={step.reading} />;
  return (
    <>
      <Facts
        facts={{
          "Called by": step.byCode ? "Code, not the model" : "The model",
          "Running cost": step.runningCost,
          Time: elapsed(step.durationMs),
        }}
      />
      <Text name="Arguments" text={step.arguments} />
      <Text name="Result" text={step.result} />
    </>
  );
}

export function StepDetail({ step }: { step: TraceStep }): ReactNode {
  return (
    <div className="flex flex-col gap-3">
      <h3 className="wrap-anywhere flex flex-wrap items-center gap-2 font-medium">
        {stepName(step)} <StepMarks step={step} />
      </h3>
      {step.kind === "model" ? <ModelCall step={step} /> : <ToolCall step={step} />}
    </div>
  );
}
