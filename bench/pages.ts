import { sealSession, sessionCookie } from "@/lib/access/sessions";
import { updateSettings } from "@/lib/desk/settings/update";
import { DESK } from "@/lib/domain/actor";
import { must } from "@/lib/domain/result";
import { startDeskProcess } from "@/lib/testing/desk-process";
import { type Benchmark, newDesk, percentile, timeMs } from "./benchmark";
import { fillSampleMonth } from "./sample-month";

const RUNS = { usual: 20_000, full: 100_000 };
const WARM_UP_ROUNDS = 6;
const ROUNDS = 15;

/** The key of a random run that has a refund, as `fillSampleMonth` writes it. */
function anyKey(runs: number): string {
  return String(2 * (1 + Math.floor((Math.random() * runs) / 2))).padStart(9, "0");
}

const SETTINGS = [
  "approval",
  "chat",
  "connections",
  "help",
  "help/new",
  "help/hlp_sample",
  "history",
  "limits",
  "model",
  "policy",
  "privacy",
  "returns",
  "staff",
  "tokens",
  "webhooks",
];

// Every page of the console but two, which only a demo or a connected shop has.
const PAGES: Record<string, (key: string) => string> = {
  "Inbox page": () => "/inbox",
  "Inbox queue": () => "/api/console/inbox",
  "Inbox counts": () => "/api/console/inbox/counts",
  "Inbox case": (key) => `/api/console/inbox/case_${key}`,
  "Search by order": (key) => `/api/console/inbox?q=A${key}`,
  "Search by email": (key) => `/api/console/inbox?q=${Number(key) / 2}@example.com`,
  "Search by refund id": (key) => `/api/console/inbox?q=rf_${key}`,
  "Search by name": (key) => `/api/console/inbox?q=sample+n${Number(key) / 2}`,
  "Search by postcode": (key) => `/api/console/inbox?q=pc${key}`,
  "Search by a message's words": (key) => `/api/console/inbox?q=parcel+p${key}`,
  "Search by a note's words": (key) => `/api/console/inbox?q=call+c${key}`,
  "Search by a word in every message": () => "/api/console/inbox?q=kettle",
  "Search by a word in 2% of messages": () => "/api/console/inbox?q=urgently",
  "Search that finds nothing": () => "/api/console/inbox?q=zeppelin",
  "Order search page": (key) => `/orders?q=A${key}`,
  "Run list page": () => "/runs",
  "Run list, one refund reason": () => "/runs?refund_reason=damaged",
  "Trace page": (key) => `/runs/run_${key}`,
  "Dashboard page": () => "/dashboard",
  "Contacts page": () => "/dashboard/contacts",
  "Audit search page": (key) => `/audit?q=A${key}`,
  "Audit search, a word in 2% of entries": () => "/audit?q=not_received",
  "Run list, two common filters that never meet": () =>
    "/runs?task_class=question&refund_reason=late",
  "Inbox, needs a manager": () => "/api/console/inbox?view=manager",
  "Inbox, handed over": () => "/api/console/inbox?view=handed_over",
  "Inbox, mine": () => "/api/console/inbox?view=mine",
  "Inbox, waiting": () => "/api/console/inbox?view=aside",
  "Inbox, done": () => "/api/console/inbox?view=done",
  "Orders page": () => "/orders",
  "Order page": (key) => `/orders/A${key}`,
  "Conversation page": (key) => `/conversations/con_${key}`,
  "Payouts page": () => "/payouts",
  "Reconciliation page": () => "/reconciliation",
  "Ledger page": () => "/dashboard/refunded",
  "Decisions page": () => "/dashboard/decisions",
  "Audit page": () => "/audit",
  "Alerts page": () => "/alerts",
  "Alert list": () => "/api/console/alerts",
  "Imports page": () => "/imports",
  "Evals page": () => "/evals",
  "Eval result page": () => "/evals/results?after=evl_sample",
  "Import page": () => "/imports/imp_000000001",
  "Customers page": () => "/customers",
  "Customer page": (key) => `/customers/cus_${Number(key) / 2}`,
  "Mail page": () => "/mail",
  "One mail's page": () => "/mail/rcv_000000001",
  "Approvals page": () => "/approvals",
  "Set-up page": () => "/setup",
  "Not allowed page": () => "/not-allowed",
  "Menu counts": () => "/api/console/counts",
  ...Object.fromEntries(SETTINGS.map((name) => [`Settings, ${name}`, () => `/settings/${name}`])),
};

async function serveSample(
  serverUrl: string,
  runs: number,
): Promise<{ loadMs(page: (key: string) => string): Promise<number>; stop(): Promise<void> }> {
  const { desk, env } = await newDesk(serverUrl);
  await fillSampleMonth(desk, runs);
  // Every case is then within support's limit, so "Needs a manager" has to look at them all.
  must(await updateSettings(desk, DESK, { approval: { support_limit: { GBP: "100" } } }));
  const { id, sessionVersion: version } = await desk.db.staff.findFirstOrThrow();
  const cookie = `${sessionCookie(desk, "staff").name}=${await sealSession(desk, { kind: "staff", id, version })}`;
  await desk.close();
  const server = await startDeskProcess(env);
  return {
    stop: server.stop,
    loadMs: (page) =>
      timeMs(async () => {
        const path = page(anyKey(runs));
        const response = await fetch(server.url + path, {
          headers: { cookie },
          redirect: "manual",
        });
        // A page that fails after its first bytes still has status 200, and says so with a digest.
        if (/data-dgst=|\$RX\(/.test(await response.text()) || !response.ok)
          throw new Error(`${path} failed with ${response.status}.`);
      }),
  };
}

/** Two servers, one at a hundredth of the other's size, asked in turn. */
export const pagesAtScale: Benchmark = async (serverUrl, { full }) => {
  const runs = RUNS[full ? "full" : "usual"];
  const [small, large] = await Promise.all([
    serveSample(serverUrl, runs / 100),
    serveSample(serverUrl, runs),
  ]);
  const figures = [];
  try {
    for (const [measure, page] of Object.entries(PAGES)) {
      const timesMs: [small: number, large: number][] = [];
      while (timesMs.length < WARM_UP_ROUNDS + ROUNDS)
        timesMs.push([await small.loadMs(page), await large.loadMs(page)]);
      const [smallMs = 0, largeMs = 0] = ([0, 1] as const).map((size) =>
        percentile(
          timesMs.slice(WARM_UP_ROUNDS).map((pair) => pair[size]),
          50,
        ),
      );
      const value = `${smallMs.toFixed(1)} ms small, ${largeMs.toFixed(1)} ms large: ${(largeMs / smallMs).toFixed(2)} times`;
      figures.push({
        measure,
        value,
        target: { text: "at most 1.5", met: largeMs <= smallMs * 1.5 },
      });
    }
  } finally {
    await Promise.all([small.stop(), large.stop()]);
  }
  return figures;
};
