import { staffActor } from "@/lib/access/staff-actor";
import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { updateSettings } from "@/lib/desk/settings/update";
import { DESK } from "@/lib/domain/actor";
import type { Item } from "@/lib/domain/assess";
import { DAY_MS, HOUR_MS, later } from "@/lib/domain/clock";
import { needsReturn } from "@/lib/domain/policy";
import { must } from "@/lib/domain/result";
import { payRefund } from "@/lib/refunds/payouts/pay-refund";
import { followReturns } from "@/lib/refunds/returns/deadlines";
import { runCommand } from "@/lib/support/cases/door";
import { chooseEnding } from "@/lib/support/conversations/own-ending";
import { reportPosting } from "@/lib/support/conversations/own-return";
import { submitForm } from "@/lib/support/conversations/submit-form";
import { CLOTHES_CUSTOMER, DEMO_SUPPORT, sampleCustomer } from "./people";
import { addDemoOrders, clothesOrder } from "./sample-orders";

const JEANS = { line_id: "1", quantity: 1 };
const JUMPER = { line_id: "2", quantity: 1 };

export async function takeDemoReturns(desk: Desk): Promise<void> {
  const terms = {
    keep_under: { GBP: "10.00" },
    return_postage: { GBP: "3.50" },
    damage_percent: 30,
  };
  const { rules } = (await currentSettings(desk.db)).policy;
  must(
    await updateSettings(desk, DESK, {
      returns: { address: "Sample Shop Returns\n1 Sample Road\nSampletown", offer_exchange: true },
      policy: { rules: rules.map((rule) => (needsReturn(rule) ? { ...rule, ...terms } : rule)) },
    }),
  );
}

async function askToReturn(desk: Desk, number: number, items?: Item[]): Promise<Refund> {
  const id = `C-${7000 + number}`;
  const at = later(desk.clock.now(), -2 * DAY_MS);
  await addDemoOrders(desk, [clothesOrder({ id, customer: sampleCustomer(23 + number), at })]);
  const { customerId } = await desk.db.order.findUniqueOrThrow({ where: { id } });
  const form = { request_id: id, order_id: id, reason: "changed_mind", items, additional: false };
  must(await submitForm(desk, customerId, form));
  return desk.db.refund.findFirstOrThrow({ where: { orderId: id } });
}

/**
 * One return that came in part, one exchange and one that is still in the post, made by the real
 * functions under a clock that is set back. The clothes customer has yet to ask.
 */
export async function playReturns(real: Desk): Promise<void> {
  const today = real.clock.now();
  let time = today;
  const goBack = (days: number): void => {
    time = later(today, -days * DAY_MS);
  };
  const desk: Desk = { ...real, mail: null, clock: { ...real.clock, now: () => time } };
  const where = { email: DEMO_SUPPORT.email };
  const support = staffActor(await desk.db.staff.findUniqueOrThrow({ where }));
  const onScreen = async ({ id }: Refund): Promise<{ refund_id: string; version: number }> => ({
    refund_id: id,
    version: (await desk.db.refund.findUniqueOrThrow({ where: { id } })).version,
  });

  goBack(27);
  const partly = await askToReturn(desk, 1);
  goBack(23);
  const came = [JEANS, { ...JUMPER, condition: "damaged" as const }];
  must(
    await runCommand(desk, support, "receive", { return_id: partly.returnId ?? "", items: came }),
  );
  must(await runCommand(desk, support, "approve", { ...(await onScreen(partly)), items: came }));
  time = later(time, HOUR_MS);
  await payRefund(desk, partly.id);
  for (const days of [15, 4]) {
    goBack(days);
    await followReturns(desk);
  }

  goBack(9);
  const exchange = await askToReturn(desk, 2, [JEANS]);
  const wish = { refund_id: exchange.id, wish: "exchange", note: "Size 32" } as const;
  must(await chooseEnding(desk, exchange.customerId, wish));
  goBack(6);
  must(
    await runCommand(desk, support, "receive", {
      return_id: exchange.returnId ?? "",
      items: [JEANS],
    }),
  );
  const settlement = {
    ...(await onScreen(exchange)),
    as: "exchange",
    reference: "C-7090",
  } as const;
  must(await runCommand(desk, support, "settleAs", settlement));

  goBack(2);
  const { customerId, returnId } = await askToReturn(desk, 3, [JEANS, JUMPER]);
  must(
    await reportPosting(desk, customerId, { return_id: returnId ?? "", tracking: "SAMPLE123456" }),
  );
  await addDemoOrders(real, [clothesOrder({ id: "C-7104", customer: CLOTHES_CUSTOMER, at: time })]);
}
