import type { FrameLocator, Page } from "@playwright/test";
import type { DeskProcess } from "@/lib/testing/desk-process";
import { sampleOrder } from "@/lib/testing/samples";
import { expect } from "./fixtures";

/** Stores `sampleOrder(changes)` for that customer, under that id. */
export async function putOrder(desk: DeskProcess, id: string, email: string, changes: object = {}) {
  const { status } = await desk.api(
    "PUT",
    `/api/v1/orders/${encodeURIComponent(id)}`,
    sampleOrder({ id, customer: { email }, ...changes }),
  );
  expect(status).toBeLessThan(300);
}

export async function refundsOf(desk: DeskProcess, orderId: string) {
  type Listed = { data: { id: string; version: number; amount: string; status: string }[] };
  return (await desk.api<Listed>("GET", `/api/v1/refunds?order_id=${encodeURIComponent(orderId)}`))
    .body.data;
}

export async function say(chat: Page | FrameLocator, text: string) {
  await chat.getByRole("textbox", { name: "Message" }).fill(text);
  await chat.getByRole("button", { name: "Send", exact: true }).click();
}

/** Asks through the form for a damaged `item`, or for the order's only one. */
export async function sendForm(chat: Page | FrameLocator, orderId: string, item?: string) {
  await chat.getByRole("button", { name: "Refund form", exact: true }).click();
  await chat
    .getByRole("button", { name: `Order ${orderId}` })
    .filter({ hasText: "Delivered" })
    .click();
  if (item) await chat.getByRole("checkbox", { name: item }).check();
  await chat.getByRole("radio", { name: /^Damaged/ }).check();
  await chat.getByRole("button", { name: "Send the request" }).click();
  await expect(chat.getByRole("region", { name: "Refund form" })).toBeHidden();
}
