import { z } from "zod";
import { REFUND_STATUSES } from "@/lib/domain/refund-status";
import { ANSWERS, type AnswerName } from "./answers";
import { OPERATIONS, type Operation } from "./operations";

const DESCRIPTION = [
  "Amounts are decimal strings, and times are ISO 8601. Ids in paths are URL-encoded.",
  "A repeated `request_id` gets the first answer and does nothing new. With another body it gets 409.",
].join(" ");

const RAW_TYPES = {
  file: ["text/csv", "application/json", "application/x-ndjson"],
  mail: ["message/rfc822"],
};
const SIGNATURE_HEADERS = ["webhook-id", "webhook-timestamp", "webhook-signature"];

const EVENTS: [type: string, data: AnswerName][] = [
  ...REFUND_STATUSES.map((status): [string, AnswerName] => [`refund.${status}`, "Refund"]),
  ["order.cancelled", "OrderChange"],
  ["order.restored", "OrderChange"],
  ["booking.changed", "OrderChange"],
];

/**
 * The shape on the wire, before any transform. Only free JSON has references, and without them it
 * still means "anything".
 */
function jsonSchema(schema: z.ZodType): object {
  const json = JSON.stringify(z.toJSONSchema(schema, { io: "input" }));
  return JSON.parse(json, (key, value) =>
    ["$schema", "$defs", "$ref"].includes(key) ? undefined : value,
  );
}

function named(name: AnswerName): object {
  return { $ref: `#/components/schemas/${name}` };
}

function objectOf(properties: Record<string, object>): object {
  return { type: "object", properties, required: Object.keys(properties) };
}

function asJson(schema: object): object {
  return { "application/json": { schema } };
}

function answerContent(answer: Operation["answer"]): object {
  if (typeof answer === "string") return asJson(named(answer));
  if ("mediaType" in answer) return { [answer.mediaType]: {} };
  return asJson(
    objectOf({
      data: { type: "array", items: named(answer.listOf) },
      next_cursor: { type: ["string", "null"] },
    }),
  );
}

function describe(
  path: string,
  { id, summary, role, query, body, answer, statuses = [200] }: Operation,
): object {
  const parameters = [
    ...(path.includes("{id}")
      ? [{ name: "id", in: "path", required: true, schema: { type: "string" } }]
      : []),
    ...Object.entries(query?.shape ?? {}).map(([name, schema]) => ({
      name,
      in: "query",
      schema: jsonSchema(schema),
    })),
  ];
  const content =
    typeof body === "string"
      ? Object.fromEntries(RAW_TYPES[body].map((type) => [type, {}]))
      : body && asJson(jsonSchema(body));
  return {
    operationId: id,
    summary,
    tags: [path.split("/")[1]],
    ...(role ? { description: `Needs the ${role} role, or a higher one.` } : { security: [] }),
    parameters,
    requestBody: content && { required: true, content },
    responses: {
      ...Object.fromEntries(
        statuses.map((status) => [
          status,
          { description: status === 201 ? "Created" : "OK", content: answerContent(answer) },
        ]),
      ),
      default: { description: "A refusal, with its cause", content: asJson(named("Error")) },
    },
  };
}

function describeEvent(type: string, data: AnswerName): object {
  const body = objectOf({
    type: { const: type },
    timestamp: { type: "string", format: "date-time" },
    data: named(data),
  });
  return {
    post: {
      security: [],
      parameters: SIGNATURE_HEADERS.map((name) => ({
        name,
        in: "header",
        required: true,
        schema: { type: "string" },
      })),
      requestBody: { required: true, content: asJson(body) },
      responses: { "2XX": { description: "Taken. Any other answer is retried." } },
    },
  };
}

export function openApiDocument(publicUrl: string): object {
  const paths: Record<string, object> = {};
  for (const [key, operation] of Object.entries(OPERATIONS)) {
    const [method = "", path = ""] = key.split(" ");
    paths[`/api/v1${path}`] = { ...paths[`/api/v1${path}`], [method]: describe(path, operation) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Refund Desk", version: "1", description: DESCRIPTION },
    servers: [{ url: publicUrl }],
    security: [{ staffToken: [] }],
    paths,
    webhooks: Object.fromEntries(EVENTS.map(([type, data]) => [type, describeEvent(type, data)])),
    components: {
      securitySchemes: { staffToken: { type: "http", scheme: "bearer" } },
      schemas: Object.fromEntries(
        Object.entries(ANSWERS).map(([name, schema]) => [name, jsonSchema(schema)]),
      ),
    },
  };
}
