import { once } from "node:events";
import { createWriteStream, mkdtempSync, openAsBlob, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { finished } from "node:stream/promises";
import { stringify } from "csv-stringify/sync";
import { formatAmount } from "@/lib/domain/money";
import type { ImportReport } from "@/lib/imports/import-orders";
import { ADMIN, startDeskProcess } from "@/lib/testing/desk-process";
import { createDatabase, startCluster } from "@/lib/testing/postgres-cluster";
import { SHOPIFY_HEADERS, shopifyRows } from "@/lib/testing/shopify-export";

const ORDERS = 100_000;

/** Orders of one to three items, with all of Shopify's columns. */
async function writeExport(path: string): Promise<void> {
  const file = createWriteStream(path);
  file.write(stringify([SHOPIFY_HEADERS]));
  for (let number = 1; number <= ORDERS; number += 1) {
    const items = Array.from({ length: (number % 3) + 1 }, (_, index) => ({ "Lineitem sku": `SKU-${index}` }));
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

/** The most that the process has held since it started. Linux only. */
function peakMbOf(pid: number): number {
  return Math.round(Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024);
}

/** Uploads a Shopify export to a served desk, over a PostgreSQL server that syncs to disk. `peakMb` is the whole desk's. */
export async function measureImport(): Promise<{ seconds: number; peakMb: number; orders: number }> {
  const cluster = await startCluster({ durable: true });
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-bench-"));
  try {
    const path = join(folder, "orders.csv");
    await writeExport(path);
    const desk = await startDeskProcess({ ...ADMIN, DATABASE_URL: await createDatabase(cluster.url) });
    try {
      const startedMs = performance.now();
      const response = await fetch(`${desk.url}/api/v1/imports`, {
        method: "POST",
        headers: { authorization: `Bearer ${ADMIN.ADMIN_API_TOKEN}` },
        body: await openAsBlob(path),
      });
      const report = (await response.json()) as ImportReport;
      if (report.created !== ORDERS) throw new Error(`The import fell short: ${JSON.stringify(report).slice(0, 500)}`);
      return { seconds: (performance.now() - startedMs) / 1000, peakMb: peakMbOf(desk.pid), orders: report.created };
    } finally {
      await desk.stop();
    }
  } finally {
    cluster.destroy();
    rmSync(folder, { recursive: true, force: true });
  }
}
