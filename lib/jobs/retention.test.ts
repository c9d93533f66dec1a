import { expect, test } from "vitest";
import { createLink } from "@/lib/access/links";
import { throttle } from "@/lib/access/throttle";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS, HOUR_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { everyRow } from "@/lib/testing/every-row";
import { addCustomerHistory } from "@/lib/testing/lived-in-desk";
import { runJobs } from "@/lib/testing/run-jobs";
import { testDesk } from "@/lib/testing/test-desk";
import { postMessage } from "@/lib/threads/post-message";
import { openTask } from "@/lib/threads/tasks";
import { retentionWork } from "./retention";

async function tablesWith(desk, words) {
  const rows = await everyRow((text) => desk.db.$queryRawUnsafe(text));
  return Object.keys(rows)
    .filter((table) => rows[table].some((row) => row.includes(words)))
    .sort();
}

test("a quiet conversation loses its words after the period, unless it has an open case or went on", async () => {
  const desk = await testDesk();
  const quiet = await addCustomerHistory(desk, "quiet@example.com", "marmalade");
  const waiting = await addCustomerHistory(desk, "waiting@example.com", "porridge");
  const talking = await addCustomerHistory(desk, "talking@example.com", "crumpet");
  await openTask(desk.db, {
    kind: "handoff",
    subjectId: waiting.conversationId,
    ...waiting,
    summary: "Handed over",
    openedAt: desk.clock.now(),
  });
  const everywhere = await tablesWith(desk, "marmalade");
  desk.clock.advance(31 * DAY_MS);
  await postMessage(desk.db, {
    conversationId: talking.conversationId,
    author: "customer",
    text: "Hello",
    createdAt: desk.clock.now(),
  });
  await runJobs(desk, retentionWork);
  expect(await tablesWith(desk, "marmalade")).toEqual(everywhere);

  must(await updateSettings(desk, desk.admin, { retention: { transcript_days: 30 } }));
  await runJobs(desk, retentionWork);
  await runJobs(desk, retentionWork);

  // What is left is the shop's own record: the name, the order's notes, and the facts drawn from
  // them.
  expect(await tablesWith(desk, "marmalade")).toEqual([
    "Customer",
    "Order",
    "Refund",
    "RequestKey",
  ]);
  expect(await desk.db.refund.findFirst({ where: { customerId: quiet.customerId } })).toMatchObject(
    {
      customerWords: null,
      status: "paid",
    },
  );
  expect(await desk.db.attachment.count()).toBe(2);
  expect(await tablesWith(desk, "porridge")).toEqual(everywhere);
  expect(await tablesWith(desk, "crumpet")).toEqual(everywhere);
  expect(await desk.db.auditEntry.count({ where: { action: "transcripts.expired" } })).toBe(1);
});

test("expired links, throttles and old sent mail go, and live ones and unsent mail stay", async () => {
  const desk = await testDesk();
  const addSome = async (key) => {
    const createdAt = desk.clock.now();
    await createLink(desk, desk.db, "staff_password", key);
    await throttle(desk, { what: "tries", most: 1, perMs: HOUR_MS }, key);
    const mail = { to: "a@example.com", subject: "Sample", text: "Sample", createdAt };
    await desk.db.mail.createMany({
      data: [
        { ...mail, id: `${key} sent`, key, sentAt: createdAt },
        { ...mail, id: `${key} unsent`, key: `${key}2` },
      ],
    });
  };
  await addSome("old");
  desk.clock.advance(31 * DAY_MS);
  await addSome("new");
  await runJobs(desk, retentionWork);
  expect(await desk.db.oneTimeLink.findMany()).toMatchObject([{ subjectId: "new" }]);
  expect(await desk.db.throttle.count()).toBe(1);
  expect((await desk.db.mail.findMany()).map(({ id }) => id).sort()).toEqual([
    "new sent",
    "new unsent",
    "old unsent",
  ]);
});
