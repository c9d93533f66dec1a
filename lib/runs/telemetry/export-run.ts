import { createHash } from "node:crypto";
import { type Context, ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api";
import { OTLPTraceExporter as JsonExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { OTLPTraceExporter as ProtobufExporter } from "@opentelemetry/exporter-trace-otlp-proto";
import { detectResources, envDetector, resourceFromAttributes } from "@opentelemetry/resources";
import {
  BasicTracerProvider,
  type IdGenerator,
  type ReadableSpan,
  type SpanExporter,
} from "@opentelemetry/sdk-trace-base";
import type { Desk } from "@/lib/desk/desk";
import { type PlannedSpan, runSpan, stepSpan } from "./run-spans";

/** From the run's id, so an export that is retried sends the same trace and not a second one. */
function idsOf(runId: string): IdGenerator {
  const hex = (seed: string, length: number): string =>
    createHash("sha256").update(seed).digest("hex").slice(0, length);
  let spans = 0;
  return {
    generateTraceId: () => hex(runId, 32),
    generateSpanId: () => hex(`${runId} ${spans++}`, 16),
  };
}

function record(runId: string, root: PlannedSpan, children: PlannedSpan[]): ReadableSpan[] {
  const ended: ReadableSpan[] = [];
  const tracer = new BasicTracerProvider({
    resource: resourceFromAttributes({ "service.name": "refund-desk" }).merge(
      detectResources({ detectors: [envDetector] }),
    ),
    idGenerator: idsOf(runId),
    spanProcessors: [
      {
        onStart() {},
        onEnd: (span) => void ended.push(span),
        async forceFlush() {},
        async shutdown() {},
      },
    ],
  }).getTracer("refund-desk");
  const add = (
    { name, outbound, startedAt, endedAt, errorType, attributes }: PlannedSpan,
    parent: Context,
  ): Context => {
    const span = tracer.startSpan(
      name,
      { kind: outbound ? SpanKind.CLIENT : SpanKind.INTERNAL, startTime: startedAt, attributes },
      parent,
    );
    if (errorType)
      span.setAttribute("error.type", errorType).setStatus({ code: SpanStatusCode.ERROR });
    span.end(endedAt);
    return trace.setSpan(parent, span);
  };
  const inRun = add(root, ROOT_CONTEXT);
  for (const child of children) add(child, inRun);
  return ended;
}

async function send(exporter: SpanExporter, spans: ReadableSpan[]): Promise<void> {
  const { error } = await new Promise<{ error?: Error }>((resolve) =>
    exporter.export(spans, resolve),
  );
  await exporter.shutdown();
  if (error) throw error;
}

const UNSUPPORTED_MEDIA_TYPE = 415;

/**
 * Sends an ended run from its journal. Throws if the collector does not take it, so that the job is
 * tried again.
 */
export async function exportRun(desk: Desk, url: string, runId: string): Promise<void> {
  const run = await desk.db.run.findUnique({
    where: { id: runId },
    include: { steps: { orderBy: { position: "asc" } } },
  });
  if (!run) return;
  const withText = desk.config.OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT;
  const message = withText
    ? await desk.db.message.findUnique({ where: { seq: run.messageSeq } })
    : null;
  const spans = record(
    run.id,
    runSpan(run, message?.text ?? null),
    run.steps.map((step) => stepSpan(run, step, withText)),
  );
  const protocol =
    desk.config.OTEL_EXPORTER_OTLP_TRACES_PROTOCOL ?? desk.config.OTEL_EXPORTER_OTLP_PROTOCOL;
  if (protocol === "http/protobuf") return send(new ProtobufExporter({ url }), spans);
  await send(new JsonExporter({ url }), spans).catch((fault) => {
    if (protocol === "http/json" || fault.code !== UNSUPPORTED_MEDIA_TYPE) throw fault;
    return send(new ProtobufExporter({ url }), spans);
  });
}
