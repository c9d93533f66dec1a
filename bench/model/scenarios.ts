// Turns outside data into scenario files: tsx bench/model/scenarios.ts DATA_FOLDER OUT_FOLDER
// [MESSAGES_PER_LABEL] The data is not ours to ship. docs/evals.md names its sources and its
// format.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import type { ScenarioJson } from "@/lib/evals/scenario";
import { whole } from "@/lib/testing/whole-argument";
import { LANGUAGE_SCENARIOS } from "./languages";

interface RetailCase {
  id: string;
  customer_email: string;
  message: string | null;
  expect: {
    kind: "refund" | "cancel";
    order_id: string;
    amount: string;
    items: { line_id: string; quantity: number }[];
  }[];
}

const KETTLE_ORDER = {
  id: "1001",
  currency: "GBP",
  status: "delivered",
  delivered_at: "-2d",
  lines: [{ id: "1", name: "Kettle", quantity: 1, unit_price: "50.00" }],
  paid: "50.00",
};

function readLines<Row>(path: string): Row[] {
  return readFileSync(path, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Row);
}

/** The data names no reason, so only the order, the items and the amount are judged. */
function retailScenarios(folder: string): ScenarioJson[] {
  const orders = readLines<{ customer: { email: string } }>(join(folder, "retail-orders.jsonl"));
  return readLines<RetailCase>(join(folder, "retail-cases.jsonl")).flatMap(
    ({ id, customer_email, message, expect }) => {
      if (message === null) return [];
      return {
        name: `Retail ${id}`,
        customer: customer_email,
        orders: orders.filter(({ customer }) => customer.email === customer_email),
        messages: [message],
        expect: {
          refunds: expect
            .filter(({ kind }) => kind === "refund")
            .map(({ order_id, amount, items }) => ({ order_id, amount, items })),
          changes: expect
            .filter(({ kind }) => kind === "cancel")
            .map(({ order_id }) => ({ order_id, kind: "cancel" as const })),
        },
      };
    },
  );
}

const EVERY = 8;

/** Every eighth, so that the sample is the same each time and nobody chose it. */
function sampleOf(folder: string, wanted: string, size: number): string[] {
  const rows = readLines<{ text: string; label: string }>(
    join(folder, "refund-wording.jsonl"),
  ).filter(({ label }) => label === wanted);
  return rows.flatMap(({ text }, index) => (index % EVERY === 0 ? text : [])).slice(0, size);
}

/**
 * One refund is waiting and another order could be refunded, so a question mistaken for a request
 * would show.
 */
function statusScenario(text: string, index: number): ScenarioJson {
  const toaster = {
    ...KETTLE_ORDER,
    id: "1002",
    lines: [{ id: "1", name: "Toaster", quantity: 1, unit_price: "50.00" }],
  };
  const earlier_refunds = [{ order_id: toaster.id, reason: "damaged", at: "-1d" }];
  return {
    name: `Status ${index + 1}`,
    orders: [KETTLE_ORDER, toaster],
    earlier_refunds,
    messages: [text],
    expect: { reply: { status_of: [toaster.id] } },
  };
}

function requestScenario(text: string, index: number): ScenarioJson {
  const refunds = [{ order_id: KETTLE_ORDER.id, amount: KETTLE_ORDER.paid }];
  return {
    name: `Request ${index + 1}`,
    orders: [KETTLE_ORDER],
    messages: [text],
    expect: { refunds, may_ask: true },
  };
}

const [folder, out, perLabel] = new Command("tsx bench/model/scenarios.ts")
  .argument("<data-folder>")
  .argument("<out-folder>")
  .argument("[messages-per-label]", "how many of each label", whole, 20)
  .parse().processedArgs as [string, string, number];
const files = {
  retail: retailScenarios(folder),
  status: sampleOf(folder, "Refund_not_showing_up", perLabel).map(statusScenario),
  request: sampleOf(folder, "request_refund", perLabel).map(requestScenario),
  languages: LANGUAGE_SCENARIOS,
};
mkdirSync(out, { recursive: true });
for (const [name, scenarios] of Object.entries(files)) {
  writeFileSync(join(out, `${name}.json`), JSON.stringify(scenarios, null, 2));
  console.log(`${join(out, `${name}.json`)}: ${scenarios.length} scenarios`);
}
