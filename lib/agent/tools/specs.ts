import { z } from "zod";
import { isRecord } from "@/lib/desk/settings/merge-patch";
import type { Settings } from "@/lib/desk/settings/schema";
import { rulesOf } from "@/lib/domain/rights";
import type { ToolSpec } from "@/lib/providers/model/model";
import type { Tool } from "./define-tool";

interface Parameters extends Record<string, unknown> {
  properties: Record<string, object>;
}

const KEPT = ["type", "description", "properties", "items", "required"];

/**
 * Only the plain core of JSON Schema, which every server reads and which costs few tokens. Zod
 * checks the rest.
 */
function plain(schema: unknown): unknown {
  if (!isRecord(schema)) return schema;
  const { anyOf, properties, items } = schema;
  const merged: Record<string, unknown> = {
    ...(Array.isArray(anyOf) ? (plain(anyOf[0]) as object) : {}),
    ...schema,
  };
  if (isRecord(properties))
    merged.properties = Object.fromEntries(
      Object.entries(properties)
        .filter(([, value]) => !(isRecord(value) && value.fromReading))
        .map(([name, value]) => [name, plain(value)]),
    );
  if (items) merged.items = plain(items);
  return Object.fromEntries(KEPT.filter((key) => key in merged).map((key) => [key, merged[key]]));
}

const parametersOf = new WeakMap<Tool, Parameters>();

export function toolSpecs(tools: Tool[], settings: Settings): ToolSpec[] {
  const reasons = rulesOf(settings).map(({ reason }) => reason);
  return tools.map((tool) => {
    const given =
      parametersOf.get(tool) ??
      (plain(z.toJSONSchema(tool.input, { unrepresentable: "any" })) as Parameters);
    parametersOf.set(tool, given);
    const { reason } = given.properties;
    const mustChoose =
      reason && reasons.length > 0 && (given.required as string[] | undefined)?.includes("reason");
    const parameters = mustChoose
      ? { ...given, properties: { ...given.properties, reason: { ...reason, enum: reasons } } }
      : given;
    return {
      type: "function",
      function: { name: tool.name, description: tool.description, parameters },
    };
  });
}
