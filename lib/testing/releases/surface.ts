import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";
import { readMigrations } from "@/lib/db/migrate";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { variables } from "@/lib/domain/config";
import { openApiDocument } from "@/lib/web/openapi/document";

/** Prose, which no program reads. */
const PROSE = ["description", "summary", "info", "servers", "tags"];
/** Bounds and alternatives may widen. A test of the route holds what is accepted. */
const SHAPE = /^(min|max|exclusive|pattern|format|anyOf$|oneOf$|additionalProperties$)/;

function leaves(value: unknown, path: string): string[] {
  if (value === null || typeof value !== "object") return [`${path} = ${JSON.stringify(value)}`];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, `${path}.${key}`));
}

type Node = Record<string, unknown>;

/** Every route, parameter, field, value and event. A request's optional fields must stay so. */
function namesIn(node: unknown, path: string): string[] {
  if (Array.isArray(node))
    return node.flatMap((item) => namesIn(item, item?.in ? `${path} ${item.name}` : path));
  if (node === null || typeof node !== "object") return [`${path} ${node}`];
  const { properties = {}, required, ...rest } = node as Node & { properties?: Node };
  const needed = Array.isArray(required) ? required : [];
  const isRequest = path.startsWith("paths") && path.includes("requestBody");
  const fields = Object.entries(properties).flatMap(([name, field]) => [
    `${path} .${name}`,
    ...(needed.includes(name) === isRequest
      ? []
      : [`${path} .${name} ${isRequest ? "optional" : "always"}`]),
    ...namesIn(field, `${path} .${name}`),
  ]);
  const others = Object.entries(rest)
    .filter(([key]) => !PROSE.includes(key) && !SHAPE.test(key))
    .flatMap(([key, inner]) => namesIn(inner, `${path} ${key}`.trim()));
  const alternatives = [rest.anyOf, rest.oneOf].flatMap((inner) =>
    inner ? namesIn(inner, path) : [],
  );
  return [...fields, ...others, ...alternatives];
}

async function help(...command: string[]): Promise<string> {
  const launch = ["lib/cli/launch.mjs", ...command, "--help"];
  return (await promisify(execFile)(process.execPath, launch)).stdout;
}

async function commands(): Promise<string[]> {
  const names: string[] = [];
  for (const [, command = ""] of (await help()).matchAll(/^ {2}(?!help)([a-z][\w-]+)/gm)) {
    const flags = (await help(command)).match(/(?<=^ {2})--[\w-]+/gm) ?? [];
    names.push(`command ${command}`, ...flags.map((flag) => `command ${command} ${flag}`));
  }
  const { scripts } = JSON.parse(readFileSync("package.json", "utf8"));
  return [...names, ...Object.keys(scripts).map((name) => `script ${name}`)];
}

/**
 * The console's own routes under /api/console and /api/chat are left out: only its pages call them.
 */
function addresses(): string[] {
  return readdirSync("app", { recursive: true, encoding: "utf8" })
    .map((file) => `/${file.replaceAll("\\", "/")}`.replace(/\/\(\w+\)/g, ""))
    .filter(
      (file) =>
        /\/(page\.tsx|route\.ts)$/.test(file) && !/^\/api\/(console|chat)\/(?!.*export)/.test(file),
    )
    .map((file) => `address ${file.replace(/\/[^/]+$/, "") || "/"}`);
}

/** All that a program can be written against, one name a line. A later release only adds to it. */
export async function surface(): Promise<string[]> {
  const names = [
    ...addresses(),
    ...(await commands()),
    ...Object.keys(variables.shape).map((name) => `variable ${name}`),
    ...leaves(DEFAULT_SETTINGS, "default"),
    ...readMigrations().map(({ name, checksum }) => `migration ${name} ${checksum}`),
    ...namesIn(JSON.parse(JSON.stringify(openApiDocument(""))), ""),
  ];
  return [...new Set(names)].sort();
}
