import { sampleOrder } from "@/lib/testing/samples";
import { expect, signInAsAdmin, test } from "./fixtures";

const LINES = [
  { id: "1", name: "Kettle", quantity: 1, unit_price: "50.00" },
  { id: "2", name: "Toaster", quantity: 1, unit_price: "30.00" },
];

test("a refund from a chat asks for the order, then for an item, and names its amount", async ({
  page,
  desk,
}) => {
  const email = `${crypto.randomUUID()}@example.com`;
  const older = sampleOrder({ customer: { email }, lines: LINES, paid: "80.00" });
  for (const order of [older, sampleOrder({ customer: { email } })])
    await desk.api("PUT", `/api/v1/orders/${order.id}`, order);
  const message = { customer_email: email, text: "I want to talk to a person", request_id: email };
  await desk.api("POST", "/api/v1/messages", message);
  const cases = await desk.api<{ data: { id: string }[] }>(
    "GET",
    `/api/v1/cases?customer_email=${email}`,
  );
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/inbox?case=${cases.body.data[0]?.id}`);
  await page.getByRole("button", { name: /^Start a refund( n)?$/ }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("button", { name: `Order ${older.id}` }).click();
  await dialog.getByLabel("Reason").selectOption("damaged");
  await expect(dialog.getByRole("button", { name: "Start a refund of £80.00" })).toBeEnabled();
  await dialog.getByLabel("Kettle").fill("0");
  await expect(dialog.getByText("Choose an item.")).toBeVisible();
  await expect(dialog.getByRole("button", { name: "Start the refund" })).toBeDisabled();
  await dialog.getByLabel("Toaster").fill("1");
  await dialog.getByRole("button", { name: "Start a refund of £30.00" }).click();
  await expect(dialog).toBeHidden();
  await expect
    .poll(async () => (await desk.api("GET", `/api/v1/refunds?order_id=${older.id}`)).body.data)
    .toMatchObject([{ amount: "30.00", status: "pending" }]);
});
