import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { currentSettings } from "@/lib/desk/settings/read";
import { address } from "@/lib/domain/address";
import { utcDay } from "@/lib/domain/clock";
import { displayCost, displayRoughCost, toNano } from "@/lib/domain/cost";
import { displayPeriod } from "@/lib/domain/period";

/** Once a day, and once more if the ceiling is changed and nearly spent again. */
export async function alertDailyCeiling(desk: Desk): Promise<void> {
  const { limits, alerts, model } = await currentSettings(desk.db);
  const { currency } = model;
  const day = utcDay(desk.clock.now());
  const ceilingNano = toNano(limits.daily_cost);
  const spend = await desk.db.dailySpend.findUnique({
    where: { day_scope_currency: { day, scope: "account", currency } },
  });
  if (!spend?.usedNano || spend.usedNano * 100n < ceilingNano * BigInt(alerts.ceiling_percent))
    return;
  const period = { from: day, to: day };
  const used = `${displayRoughCost(spend.usedNano, currency)} of the ${displayCost(ceilingNano, currency)} ceiling for ${displayPeriod(period)}`;
  await desk.db.$transaction((tx) =>
    raiseAlert(desk, tx, {
      key: `daily_ceiling:${day}:${currency}:${ceilingNano}`,
      kind: "ceiling_nearly_spent",
      text: `${used} is spent or reserved. At the ceiling no model is called until midnight UTC, and messages go to staff.`,
      href: address("/dashboard", period),
    }),
  );
}
