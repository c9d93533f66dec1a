import { once } from "node:events";
import { createWriteStream, mkdtempSync, openAsBlob, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { stringify } from "csv-stringify/sync";
import { formatAmount } from "@/lib/domain/money";
import type { ImportReport } from "@/lib/imports/import-orders";
import { ADMIN, startDeskProcess } from "@/lib/testing/desk-process";
import { createDatabase } from "@/lib/testing/postgres-cluster";
import { SHOPIFY_HEADERS, shopifyRows } from "@/lib/testing/shopify-export";
import { type Benchmark, memoryMb, timeMs } from "./benchmark";

const ORDERS = 100_000;

/** Orders of one to three items, with all of Shopify's columns. */
async function writeExport(path: string): Promise<void> {
  const file = createWriteStream(path);
  file.write(stringify([SHOPIFY_HEADERS]));
  for (let number = 1; number <= ORDERS; number += 1) {
    const items = Array.from({ length: (number % 3) + 1 }, (_, index) => ({
      "Lineitem sku": `SKU-${index}`,
    }));
    const order = {
      Name: `#${number}`,
      Id: String(5_551_234_100_000 + number),
      Email: `customer-${number % 40_000}@example.com`,
      Total: formatAmount(BigInt(items.length) * 5000n, "USD"),
    };
    if (!file.write(stringify(shopifyRows(order, items)))) await once(file, "drain");
  }
  await finished(file.end());
}

/** Uploads a Shopify export to a served desk. The memory is the whole desk's. */
export const importOrders: Benchmark = async (serverUrl) => {
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-bench-"));
  const path = join(folder, "orders.csv");
  await writeExport(path);
  const desk = await startDeskProcess({ ...ADMIN, DATABASE_URL: await createDatabase(serverUrl) });
  try {
    const tookMs = await timeMs(async () => {
      const headers = { authorization: `Bearer ${ADMIN.ADMIN_API_TOKEN}` };
      const response = await fetch(`${desk.url}/api/v1/imports`, {
        method: "POST",
        headers,
        body: await openAsBlob(path),
      });
      const report = (await response.json()) as ImportReport;
      if (report.created !== ORDERS)
        throw new Error(`The import fell short: ${JSON.stringify(report).slice(0, 500)}`);
    });
    const peakMb = memoryMb(desk.pid, "VmHWM");
    return [
      {
        measure: "100,000 Shopify orders",
        value: `${(tookMs / 1000).toFixed(1)} s`,
        target: { text: "under 60 s", met: tookMs < 60_000 },
      },
      {
        measure: "Peak memory",
        value: `${peakMb} MB`,
        target: { text: "under 500 MB", met: peakMb < 500 },
      },
    ];
  } finally {
    await desk.stop();
    rmSync(folder, { recursive: true, force: true });
  }
};
