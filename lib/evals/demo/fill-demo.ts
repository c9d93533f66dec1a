import { newId } from "@/lib/db/ids";
import type { Desk } from "@/lib/desk/desk";
import { updateSettings } from "@/lib/desk/settings/update";
import { DESK } from "@/lib/domain/actor";
import { DAY_MS, HOUR_MS, later } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { saveHelpPage } from "@/lib/support/help/save-help-page";
import { playHistory } from "./history";
import { BIKE_CUSTOMER, BOAT_CUSTOMER, DEMO_PEOPLE, FOOD_CUSTOMER } from "./people";
import { saveScriptedSettings } from "./play";
import { playReturns, takeDemoReturns } from "./returns";
import { addDemoOrders, bikeRental, boatBooking, foodOrder } from "./sample-orders";

const HELP_PAGES = [
  {
    title: "Late or spilled food",
    body: "An order over 30 minutes late gets 20% back. Spilled or spoiled food is refunded in full. A photo helps.",
  },
  {
    title: "Changing or cancelling a boat tour",
    body: "A tour can be moved or cancelled until it starts. Extras that we fail to provide, such as a cot, are refunded.",
  },
  {
    title: "Trouble with a rented bike",
    body: "Call us about a flat tyre or a broken chain. The hours that you lose are refunded.",
  },
];

/** Fills the demo on its first start. */
export async function fillDemo(desk: Desk): Promise<void> {
  if ((await desk.db.staff.count()) > 0) return;
  const now = desk.clock.now();
  const staff = DEMO_PEOPLE.flatMap(({ role, email, name }) =>
    role === "customer" ? [] : [{ id: newId("stf"), role, email, name, createdAt: now }],
  );
  await desk.db.staff.createMany({ data: staff });
  must(
    await updateSettings(desk, DESK, {
      shop: { name: "Sample Shop" },
      approval: { support_limit: { GBP: "100.00", EUR: "100.00", INR: "2000.00" } },
    }),
  );
  await takeDemoReturns(desk);
  await saveScriptedSettings(desk);
  for (const page of HELP_PAGES) must(await saveHelpPage(desk, DESK, page));
  await addDemoOrders(desk, [
    foodOrder({ id: "4412", customer: FOOD_CUSTOMER, at: later(now, -2 * HOUR_MS) }),
    foodOrder({ id: "4398", customer: FOOD_CUSTOMER, at: later(now, -3 * DAY_MS) }, 52),
    foodOrder({ id: "3907", customer: FOOD_CUSTOMER, at: later(now, -41 * DAY_MS) }),
    boatBooking({ id: "BT-2041", customer: BOAT_CUSTOMER, at: later(now, -2 * DAY_MS) }),
    boatBooking({ id: "BT-2077", customer: BOAT_CUSTOMER, at: later(now, 9 * DAY_MS) }, false),
    bikeRental({ id: "R-318", customer: BIKE_CUSTOMER, at: later(now, -DAY_MS) }),
  ]);
  await playHistory(desk);
  await playReturns(desk);
}
