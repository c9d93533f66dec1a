import { answerMessage } from "@/lib/agent/answer-message";
import { openThrowaway } from "@/lib/db/throwaway";
import { readConfig } from "@/lib/desk/config";
import type { Desk } from "@/lib/desk/desk";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import { updateSettings } from "@/lib/desk/settings/update";
import { COMMAND_LINE } from "@/lib/domain/actor";
import { type Clock, later } from "@/lib/domain/clock";
import { must, ok, type Result } from "@/lib/domain/result";
import { label } from "@/lib/domain/words";
import { openDesk, systemClock } from "@/lib/operations/open-desk";
import { ensureCustomer } from "@/lib/orders/customers";
import type { Model } from "@/lib/providers/model/model";
import { recordOrders } from "@/lib/refunds/record-orders";
import { requestRefund } from "@/lib/refunds/request-refund";
import { saveHelpPage } from "@/lib/support/help/save-help-page";
import { fromRelative } from "./relative-time";
import type { Scenario } from "./scenario";
import { readTrialRows, type TrialRows } from "./trial-rows";

// Never the environment: a trial has no real database, Stripe key, mail server or trace collector,
// and starts no worker.
const SEALED = { ADMIN_EMAIL: "evals@example.com", LOG_LEVEL: "silent" };

function clockFrom(start: Date): Clock {
  const beganMs = Date.now();
  return { ...systemClock, now: () => later(start, Date.now() - beganMs) };
}

const FAIL_NEW_REFUNDS = `CREATE TRIGGER scenario_fault BEFORE INSERT ON "Refund"
  FOR EACH ROW EXECUTE FUNCTION refuse_change()`;

/** An earlier refund is history, whatever the rules under test would say to it now. */
function allowing(
  settings: VersionedSettings,
  reason: string,
  percent?: number,
): VersionedSettings {
  const today = settings.policy.rules.find((rule) => rule.reason === reason);
  const rule = {
    reason,
    percent: percent ?? (today?.percent || 100),
    text: today?.text ?? label(reason),
    requires_return: today?.requires_return,
  };
  return { ...settings, policy: { ...settings.policy, rules: [rule] } };
}

async function stage(desk: Desk, scenario: Scenario, patches: object[]): Promise<Result<null>> {
  let settings = await updateSettings(desk, COMMAND_LINE, scenario.settings);
  for (const patch of patches)
    if (settings.ok) settings = await updateSettings(desk, COMMAND_LINE, patch);
  if (!settings.ok) return settings;
  const { value: inForce } = settings;
  (await recordOrders(desk, scenario.orders)).forEach(must);
  for (const page of scenario.help_pages) must(await saveHelpPage(desk, COMMAND_LINE, page));
  const { id: customerId } = await ensureCustomer(desk.db, scenario.customer, desk.clock.now());
  for (const { order_id: orderId, reason, items, percent, at } of scenario.earlier_refunds) {
    const request = {
      customerId,
      orderId,
      reason,
      items,
      additional: true,
      origin: { actor: COMMAND_LINE, source: "api" },
    } as const;
    const then = { ...desk, clock: clockFrom(fromRelative(at, scenario.now)) };
    const requested = await desk.db.$transaction((tx) =>
      requestRefund(then, tx, allowing(inForce, reason, percent), request),
    );
    if (!requested.ok) return requested;
  }
  return ok(null);
}

async function converse(
  desk: Desk,
  { customer: customer_email, messages }: Scenario,
): Promise<void> {
  let conversation_id: string | undefined;
  for (const [index, text] of messages.entries()) {
    ({ conversation_id } = must(
      await answerMessage(desk, {
        customer_email,
        text,
        conversation_id,
        request_id: String(index),
      }),
    ));
  }
}

/**
 * Plays one scenario through the real loop and tools, in an empty database in memory. `patches` go
 * over the scenario's settings.
 */
export async function runTrial(
  scenario: Scenario,
  model: Model,
  patches: object[],
): Promise<Result<TrialRows>> {
  const desk = await openDesk(readConfig(SEALED), {
    connection: await openThrowaway(),
    clock: clockFrom(scenario.now),
  });
  try {
    const staged = await stage(desk, scenario, patches);
    if (!staged.ok) return staged;
    if (scenario.fault) await desk.db.$executeRawUnsafe(FAIL_NEW_REFUNDS);
    await converse(
      {
        ...desk,
        // A copy, so that one trial's outage does not hold back the next one's calls.
        model: { ...model },
        clock: clockFrom(scenario.now),
      },
      scenario,
    );
    return ok(await readTrialRows(desk.db));
  } finally {
    // The next trial gets the same database, emptied.
    await desk.db.$executeRaw`DROP TRIGGER IF EXISTS scenario_fault ON "Refund"`;
    await desk.close();
  }
}
