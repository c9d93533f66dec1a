import { randomUUID } from "node:crypto";
import type { Refund } from "@/lib/db/types";
import { updateSettings } from "@/lib/desk/settings/update";
import { must } from "@/lib/domain/result";
import type { CommandName } from "@/lib/support/cases/commands";
import { type CommandAnswer, runCommand } from "@/lib/support/cases/door";
import { submitForm } from "@/lib/support/conversations/submit-form";
import { addOrder } from "./samples";
import type { TestDesk } from "./test-desk";

export const RETURNS_ADDRESS = "Sample Shop Returns\n1 Depot Road\nLeeds LS1 1AA";

/** Less the discount and with 20% tax, they come to £60.00, £38.18 and £21.82; shipping to £6. */
export const THREE_ITEMS = {
  lines: [
    { id: "1", name: "Jeans", quantity: 1, unit_price: "55.00" },
    { id: "2", name: "Jumper", quantity: 1, unit_price: "35.00" },
    { id: "3", name: "Scarf", quantity: 1, unit_price: "20.00" },
  ],
  ...{ discount: "10.00", shipping: "5.00", shipping_tax: "1.00", tax: "21.00", paid: "126.00" },
};

type Received = [lineId: string, quantity?: number, condition?: "damaged"];

export interface ReturnScene {
  refund: Refund;
  /** The order's refunds as they are now, oldest first. */
  refunds(): Promise<Refund[]>;
  receive(...items: Received[]): Promise<CommandAnswer<"receive">>;
  /** As the manager, on the latest refund that waits. */
  decide<Name extends CommandName>(name: Name, more?: object): Promise<CommandAnswer<Name>>;
}

export async function takeReturns(desk: TestDesk, terms: object = {}): Promise<void> {
  const rule = { reason: "changed_mind", percent: 100, text: "Send it back.", ...terms };
  const patch = { returns: { address: RETURNS_ADDRESS }, policy: { rules: [rule] } };
  must(await updateSettings(desk, desk.admin, patch));
}

/** A customer asks, through the form, to send a whole order back. */
export async function startReturn(
  desk: TestDesk,
  changes: object = THREE_ITEMS,
): Promise<ReturnScene> {
  const { id: order_id, customerId } = await addOrder(desk, changes);
  const form = { request_id: randomUUID(), order_id, reason: "changed_mind", additional: false };
  must(await submitForm(desk, customerId, form));
  const refunds = (): Promise<Refund[]> =>
    desk.db.refund.findMany({ where: { orderId: order_id }, orderBy: { id: "asc" } });
  const refund = (await refunds()).at(-1) as Refund;
  return {
    refund,
    refunds,
    receive: (...items) =>
      runCommand(desk, desk.support, "receive", {
        return_id: refund.returnId ?? "",
        items: items.map(([line_id, quantity = 1, condition]) => ({
          line_id,
          quantity,
          condition,
        })),
      }),
    async decide(name, more) {
      const waiting = (await refunds()).findLast(({ status }) => status === "pending") ?? refund;
      const input = { refund_id: waiting.id, version: waiting.version, ...more };
      return runCommand(desk, desk.manager, name, input as never) as never;
    },
  };
}
