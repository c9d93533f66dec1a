import type { Desk } from "@/lib/desk/desk";
import type { Background } from "./background";

async function exportTrace(desk: Desk, runId: string): Promise<void> {
  const endpoint = desk.config.OTEL_EXPORTER_OTLP_ENDPOINT;
  // Loaded here, so that a desk with no collector never loads the SDK.
  if (endpoint)
    await (await import("@/lib/runs/telemetry/export-run")).exportRun(desk, endpoint, runId);
}

export const tracesWork: Background = { jobs: { trace: exportTrace } };
