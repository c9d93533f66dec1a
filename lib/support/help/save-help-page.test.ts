import { expect, test } from "vitest";
import { DELETE, PUT } from "@/app/api/v1/help-pages/[id]/route";
import { GET, POST } from "@/app/api/v1/help-pages/route";
import { must } from "@/lib/domain/result";
import { callRoute } from "@/lib/testing/call-route";
import { testDesk } from "@/lib/testing/test-desk";
import { helpHistory } from "@/lib/views/settings/settings-history";
import { deleteHelpPage } from "./delete-help-page";
import { MAX_HELP_PAGES } from "./help-page";
import { saveHelpPage } from "./save-help-page";

const sample = { title: "Delivery", body: "By bicycle." };

test("every version is kept with its author, even after the page is deleted", async () => {
  const desk = await testDesk();
  const { id } = must(await saveHelpPage(desk, desk.manager, sample));
  must(await saveHelpPage(desk, desk.manager, { id, ...sample }));
  must(await saveHelpPage(desk, desk.admin, { id, ...sample, body: "By van." }));
  must(await deleteHelpPage(desk, desk.manager, { id }));
  expect((await helpHistory(desk.db, {})).data).toMatchObject([
    { version: 3, deleted: true, body: "By van." },
    { version: 2, author: desk.admin.email, body: "By van.", before: sample },
    { version: 1, author: desk.manager.email, before: null },
  ]);
  const logged = await desk.db.auditEntry.findMany({
    where: { subjectId: id },
    orderBy: { seq: "asc" },
  });
  expect(logged.map(({ action }) => action)).toEqual([
    "help_page.created",
    "help_page.changed",
    "help_page.deleted",
  ]);
});

test("an old copy can neither replace nor delete a newer page", async () => {
  const desk = await testDesk();
  const { id, version } = must(await saveHelpPage(desk, desk.manager, sample));
  must(await saveHelpPage(desk, desk.admin, { id, version, ...sample, body: "By van." }));
  const stale = { kind: "conflict", message: expect.stringContaining(desk.admin.email) };
  expect(await saveHelpPage(desk, desk.manager, { id, version, ...sample })).toMatchObject(stale);
  expect(await deleteHelpPage(desk, desk.manager, { id, version })).toMatchObject(stale);
  expect(await desk.db.helpPage.findMany()).toMatchObject([{ body: "By van." }]);
});

test("the API lets support read and managers write, within its limits", async () => {
  const desk = await testDesk();
  const { manager, support } = desk;
  const created = await callRoute(desk, POST, { as: manager, body: sample });
  expect(created).toMatchObject({ status: 201, body: sample });
  const { id } = created.body as { id: string };
  for (const route of [POST, PUT, DELETE])
    expect((await callRoute(desk, route, { as: support, id, body: sample })).status).toBe(403);
  expect(
    (await callRoute(desk, PUT, { as: manager, id, body: { ...sample, body: "x".repeat(20_001) } }))
      .status,
  ).toBe(422);
  expect(
    (await callRoute(desk, PUT, { as: manager, id, body: { ...sample, title: "Post" } })).status,
  ).toBe(200);
  expect((await callRoute(desk, GET, { as: support })).body).toMatchObject({
    data: [{ id, title: "Post", version: 2 }],
    next_cursor: null,
  });
  expect((await callRoute(desk, DELETE, { as: manager, id })).status).toBe(200);
  expect((await callRoute(desk, PUT, { as: manager, id, body: sample })).status).toBe(404);

  const data = Array.from({ length: MAX_HELP_PAGES }, (_, index) => ({
    id: `help_${index}`,
    ...sample,
    updatedAt: desk.clock.now(),
  }));
  await desk.db.helpPage.createMany({ data });
  expect(await callRoute(desk, POST, { as: manager, body: sample })).toMatchObject({
    body: { error: { code: "too_many_help_pages" } },
  });
});

test("a new page that is sent twice under one request id is one page", async () => {
  const desk = await testDesk();
  const page = { title: "Returns", body: "Post them to us.", request_id: "once" };
  const [first, second] = [
    await saveHelpPage(desk, desk.manager, page),
    await saveHelpPage(desk, desk.manager, page),
  ];
  expect(second).toEqual(first);
  expect(await desk.db.helpPage.count()).toBe(1);
});
