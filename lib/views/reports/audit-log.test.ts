import { parse as parseCsv } from "csv-parse/sync";
import { expect, test } from "vitest";
import { GET as exportAudit } from "@/app/api/console/audit/export/route";
import { updateStaff } from "@/lib/access/staff/update-staff";
import type { Desk } from "@/lib/desk/desk";
import { must } from "@/lib/domain/result";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { callRoute } from "@/lib/testing/call-route";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { auditChoices, auditPage } from "./audit-log";
import { auditQuery } from "./audit-search";

const search = (desk: Desk, query: object) => auditPage(desk.db, auditQuery.parse(query));

async function reject(desk: TestDesk, order: object, note: string) {
  const { id } = await addRefund(desk, await addOrder(desk, order));
  return must(await rejectRefund(desk, desk.support, { refund_id: id, version: 1, note }));
}

test("search finds entries by order, refund, address, name and action, in any case", async () => {
  const desk = await testDesk();
  const refund = await reject(
    desk,
    { id: "#R-318", customer: { email: "rider@example.com" } },
    "No.",
  );
  await addRefund(desk, await addOrder(desk));
  const found = async (query: object) =>
    (await search(desk, query)).data.map(({ action, subjectId }) => `${action} ${subjectId}`);
  const both = [`refund.rejected ${refund.id}`, `refund.requested ${refund.id}`];
  for (const q of ["r-318", "318", refund.id, "Rider@example.com"])
    expect(await found({ q })).toEqual(both);
  for (const query of [
    { q: "SUPPORT rejected" },
    { q: desk.support.email },
    { actor: desk.support.id },
    { action: "refund.rejected" },
  ]) {
    expect(await found(query)).toEqual(both.slice(0, 1));
  }
  for (const q of ["319", "%", "' OR 1=1 --", "{}", "nobody@example.com"])
    expect(await found({ q })).toEqual([]);
  expect(await found({ to: "2020-01-01" })).toEqual([]);
  const { actions } = await auditChoices(desk.db);
  expect(actions.filter((action) => action.startsWith("refund."))).toEqual([
    "refund.rejected",
    "refund.requested",
  ]);
});

test("a long note without spaces is recorded, and can be found", async () => {
  const desk = await testDesk();
  const note = Array.from({ length: 1000 }, (_, index) =>
    String.fromCodePoint(0x4e00 + ((index * 7919) % 20_000)),
  ).join("");
  const data = {
    at: desk.clock.now(),
    actorKind: "desk",
    actorName: "The desk",
    action: "refund.rejected",
    subjectId: "rf_1",
    detail: { note },
  };
  await desk.db.auditEntry.create({ data });
  expect((await search(desk, { q: note.slice(0, 200) })).data).toMatchObject([
    { detail: { note } },
  ]);
});

test("the export holds every match once, keeps formulas as text, and is for managers", async () => {
  const desk = await testDesk();
  const entry = {
    at: desk.clock.now(),
    actorKind: "staff",
    actorName: "=1+1",
    action: "sample.done",
    detail: { note: 'a "b",\nc' },
  };
  await desk.db.auditEntry.createMany({
    data: Array.from({ length: 1050 }, (_, index) => ({ ...entry, subjectId: `s_${index}` })),
  });
  await addRefund(desk, await addOrder(desk));
  const { body } = await callRoute(desk, exportAudit, {
    as: desk.manager,
    query: "action=sample.done",
  });
  const rows = parseCsv<Record<string, string>>(String(body), { columns: true, bom: true });
  expect([rows.length, new Set(rows.map((row) => row.subject_id)).size]).toEqual([1050, 1050]);
  expect(rows[0]).toMatchObject({ actor_name: "'=1+1", detail: JSON.stringify(entry.detail) });
  expect((await callRoute(desk, exportAudit, { as: desk.support })).status).toBe(403);
  expect(
    (await callRoute(desk, exportAudit, { as: desk.manager, query: "from=soon" })).status,
  ).toBe(422);
});

test("a common word pages without a gap, and a rare one is found far behind the latest entries", async () => {
  const desk = await testDesk();
  const entry = {
    at: desk.clock.now(),
    actorKind: "desk",
    actorName: "The desk",
    action: "sample.done",
    detail: {},
  };
  await desk.db.auditEntry.createMany({
    data: Array.from({ length: 1600 }, (_, index) => ({ ...entry, subjectId: `s_${index}` })),
  });
  const { data, next_cursor: cursor } = await search(desk, { q: "done" });
  expect([
    data.at(-1)?.subjectId,
    (await search(desk, { q: "done", cursor })).data[0]?.subjectId,
  ]).toEqual(["s_1550", "s_1549"]);
  expect((await search(desk, { q: "s_7" })).data).toMatchObject([{ subjectId: "s_7" }]);
});

test("a member of staff is found by any name they have had, as actor and as subject", async () => {
  const desk = await testDesk();
  const { id } = desk.support;
  await reject(desk, {}, "No.");
  for (const change of [{ name: "Sample Early" }, { disabled: true }, { name: "Sample Latest" }]) {
    must(await updateStaff(desk, desk.admin, { id, ...change }));
  }
  must(await updateStaff(desk, desk.admin, { id: desk.manager.id, disabled: true }));
  const changed = { action: "staff.changed", subjectId: id, subjectName: "Sample Latest" };
  const rejected = { action: "refund.rejected" };
  for (const q of ["latest", "EARLY", "Sample Latest"]) {
    expect((await search(desk, { q })).data).toMatchObject([changed, changed, changed, rejected]);
  }
  expect((await search(desk, { q: "latest rejected" })).data).toMatchObject([rejected]);
});
