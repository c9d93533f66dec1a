import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { approveRefund } from "./approve-refund";

test("an approval and its payout job commit together", async () => {
  const desk = await testDesk();
  const refund = await addRefund(desk, await addOrder(desk, { payment: { provider: "stripe", reference: "pi_1" } }));
  must(await approveRefund(desk, desk.manager, { refund_id: refund.id, version: 1 }));
  expect(await desk.db.$queryRaw`SELECT data FROM pgboss.job`).toEqual([{ data: { subjectId: refund.id } }]);
});

test.runIf(hasServer)("of two staff who decide at once, one wins and the other is told who", async () => {
  const desk = await testDesk({ database: "server" });
  const refund = await addRefund(desk, await addOrder(desk, { payment: { provider: "stripe", reference: "pi_1" } }));
  const answers = await Promise.all(
    [desk.manager, desk.admin].map((staff) => approveRefund(desk, staff, { refund_id: refund.id, version: 1 })),
  );
  const winner = answers[0].ok ? desk.manager : desk.admin;
  expect(answers.filter((answer) => !answer.ok)).toMatchObject([{ kind: "conflict", message: expect.stringContaining(winner.name) }]);
  expect(await desk.db.auditEntry.count({ where: { action: "refund.approved" } })).toBe(1);
  expect(await desk.db.$queryRaw`SELECT data FROM pgboss.job`).toHaveLength(1);
});
