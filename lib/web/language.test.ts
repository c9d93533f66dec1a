import { expect, onTestFinished, test } from "vitest";
import { GET as THREAD } from "@/app/api/chat/conversations/[id]/route";
import { GET as LIST } from "@/app/api/chat/conversations/route";
import { POST as IMPORT } from "@/app/api/v1/imports/route";
import { mailCustomerLink } from "@/lib/access/customer-links";
import { issuePass } from "@/lib/access/sessions";
import { acceptMessage } from "@/lib/agent/accept-message";
import { shareDesk } from "@/lib/desk/current";
import { must } from "@/lib/domain/result";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { saveChoice } from "@/lib/support/conversations/language";
import { submitForm } from "@/lib/support/conversations/submit-form";
import { storedOrder, uploadTo } from "@/lib/testing/import-file";
import { addOrder, CUSTOMER_EMAIL, sampleOrder } from "@/lib/testing/samples";
import { startSmtpServer } from "@/lib/testing/smtp-server";
import { testDesk } from "@/lib/testing/test-desk";
import { LANGUAGE_COOKIE, localeAsked } from "./language";

test("a choice comes before the address, that before the orders, and those before the browser", () => {
  const browser = { "accept-language": "ja, *;q=0.9, fr-CA;q=0.8, en;q=0.5" };
  const linked = { ...browser, "x-desk-path": "/chat?c=1&lang=es" };
  const asked = (sent: object, customer?: object) => localeAsked(new Headers(sent), customer);
  expect(asked({ "accept-language": "ja", "x-desk-path": "/chat?lang=de-%%" })).toBeNull();
  expect(asked(browser)).toBe("fr-CA");
  expect(asked(browser, { locale: "de" })).toBe("de");
  expect(asked(linked, { locale: "de" })).toBe("es");
  expect(asked(linked, { locale: "de", chosenLocale: "en" })).toBe("en");
  expect(asked({ ...linked, cookie: `a=b; ${LANGUAGE_COOKIE}=fr` })).toBe("fr");
});

test("one stored exchange reads in each language, and mail follows the customer's", async () => {
  const smtp = await startSmtpServer();
  onTestFinished(smtp.close);
  const desk = await testDesk({ env: smtp.env });
  shareDesk(desk);
  const { customerId } = await addOrder(desk, {
    id: "7",
    customer: { email: CUSTOMER_EMAIL, locale: "de" },
  });
  const form = { order_id: "7", reason: "damaged", words: "Riss {links}", request_id: "f" };
  const { conversationId: id } = must(await submitForm(desk, customerId, form));
  const refund = await desk.db.refund.findFirstOrThrow();
  must(await rejectRefund(desk, desk.manager, { refund_id: refund.id, version: 1, note: "No." }));
  await mailCustomerLink(desk, { email: CUSTOMER_EMAIL, client: "a", locale: "fr" });

  const [decision, link] = await desk.db.mail.findMany({ orderBy: { id: "asc" } });
  expect(decision.subject).toBe("Refund Desk: Ihre Erstattung für Bestellung 7");
  expect(decision.text).toMatch(
    /über 50,00\s£ für Bestellung 7 wurde abgelehnt. Die Begründung: No/,
  );
  expect(decision.text).toMatch(/KI-Modell übersetzt.$/);
  expect(link.text).toMatch(/&lang=de\n.*KI-Modell/s);

  const headers = { "x-desk-pass": await issuePass(desk, customerId) };
  const read = async (route: typeof LIST, conversation = id) => {
    const params = Promise.resolve({ id: conversation });
    return (await route(new Request("http://127.0.0.1/", { headers }), { params })).json();
  };
  const first = async () => (await read(THREAD)).data.at(-1).text;
  expect(await first()).toContain("die ganze Bestellung. Grund: Beschädigt.\n\nRiss {links}");
  expect((await read(LIST)).data[0].title).toBe("Erstattung für Bestellung 7");
  expect((await read(THREAD, "none")).error.message).toContain("Dieses Gespräch");

  const message = { text: "Bonjour", request_id: "m", conversation_id: id, locale: "fr" };
  must(await acceptMessage(desk, customerId, message));
  expect(await first()).toContain("toute la commande");
  await saveChoice(desk, customerId, "es");
  expect(await first()).toContain("todo el pedido");
  // Staff, search and the model read the stored text.
  expect((await desk.db.message.findFirst({ orderBy: { seq: "asc" } })).text).toBe(
    "I would like a refund on order 7 for the whole order. Reason: Damaged.\n\nRiss {links}",
  );
});

test("an import takes a customer's language, keeps it, and names one that it cannot read", async () => {
  const desk = await testDesk();
  const upload = uploadTo(IMPORT);
  const sheet = await upload(
    desk,
    "Order ID,Email,Status,Currency,Total,Language\n" +
      "1,a@example.com,Delivered,GBP,10.00,fr_ca\n2,b@example.com,Delivered,GBP,10.00,Klingon\n",
  );
  expect(sheet).toMatchObject({ imported: 2, skipped: [] });
  expect(JSON.stringify(sheet.unread)).toContain("Language");
  const orders = [
    sampleOrder({ id: "3", customer: { email: "a@example.com", name: "Sample Customer" } }),
    sampleOrder({ id: "4", customer: { email: "c@example.com", locale: "de" } }),
    sampleOrder({ id: "5", customer: { email: "d@example.com", locale: "German" } }),
  ];
  expect(await upload(desk, JSON.stringify(orders))).toMatchObject({ imported: 3 });
  const localeOf = async (id: string) => (await storedOrder(desk, id)).customer.locale;
  expect(await Promise.all(["2", "3", "4", "5"].map(localeOf))).toEqual([
    undefined,
    "fr-CA",
    "de",
    undefined,
  ]);
});
