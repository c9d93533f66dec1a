import { randomUUID } from "node:crypto";
import { describe, expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { caseScenes } from "@/lib/testing/case-scenes";
import { addStaff } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { COMMANDS } from "./commands";
import { runCommand } from "./door";

const NAMES = Object.keys(COMMANDS);

/** For each command, a case on which it works. */
const PLAYS: Record<keyof typeof COMMANDS, string> = {
  approve: "pending",
  reject: "pending",
  withdraw: "pending",
  undo: "approved",
  markPaid: "approved",
  payByHand: "failed",
  retry: "failed",
  start: "handedOver",
  conclude: "declined",
  decideEmail: "email",
  finishChange: "change",
  link: "handedOver",
  settleAs: "pending",
  receive: "returning",
  undoReceipt: "received",
  handle: "pending",
  escalate: "pending",
  lift: "held",
  note: "pending",
  write: "pending",
  ask: "pending",
  replyAndClose: "handedOver",
  close: "handedOver",
  takeOver: "handedOver",
  replyInChat: "handedOver",
  handBack: "handedOver",
};

async function stage(options = {}) {
  const desk = await testDesk(options);
  const scenes = caseScenes(desk);
  const rows = async () => {
    const tables = [
      "Refund",
      "LedgerEntry",
      "Message",
      "Task",
      "Case",
      "StaffNote",
      "AuditEntry",
      "Return",
    ];
    const counts = tables.map(
      (table) =>
        `(SELECT md5(coalesce(string_agg(t::text, '' ORDER BY t::text), '')) FROM "${table}" t)`,
    );
    return JSON.stringify(await desk.db.$queryRawUnsafe(`SELECT ARRAY[${counts.join()}]`));
  };
  const run = (staff, name, screen, more = {}) =>
    runCommand(desk, staff, name, { ...screen, request_id: randomUUID(), ...more });
  /** Runs a command that must be refused, and must leave every row as it was. */
  const refusalOf = async (...call) => {
    const before = await rows();
    const answer = await run(...call);
    expect([answer.ok, await rows()]).toEqual([false, before]);
    return answer;
  };
  return { desk, scenes, rows, run, refusalOf };
}

test("every command is played", () => expect(Object.keys(PLAYS)).toEqual(NAMES));

test.each(NAMES)(
  "%s: is refused when stale, for a disabled person and under a hold, and acts once",
  async (name) => {
    const { desk, scenes, rows, run, refusalOf } = await stage();
    const { decides, role, whileOpen } = COMMANDS[name];
    const scene = await scenes[PLAYS[name]]();

    const stale = await scene.screen();
    must(await run(desk.admin, "write", stale, { text: "We are on it." }));
    expect(await refusalOf(desk.manager, name, stale)).toMatchObject({
      code: "stale_version",
      message: expect.stringContaining(`${desk.admin.name} last wrote: “We are on it.”`),
    });

    const gone = await addStaff(desk, "manager", "Sample leaver");
    await desk.db.staff.update({ where: { id: gone.id }, data: { disabled: true } });
    expect((await refusalOf(gone, name, await scene.screen())).kind).toBe("forbidden");

    const held = await scenes[PLAYS[name]]();
    must(
      await run(desk.support, "escalate", await held.screen(), { note: "Do not pay: chargeback" }),
    );
    if (decides || role)
      expect((await refusalOf(desk.support, name, await held.screen())).kind).toBe("forbidden");
    else must(await run(desk.support, name, await held.screen()));

    const closed = await scenes[PLAYS[name]]();
    const open = await closed.screen();
    await closed.close();
    const { case_version } = await closed.screen();
    if (whileOpen || decides) {
      const late = await run(desk.manager, name, { ...open, case_version });
      expect(late.ok ? name : late.kind).toBe(name === "handBack" ? name : "conflict");
    }

    const screen = { ...(await scene.screen()), request_id: "once" };
    const first = await runCommand(desk, desk.manager, name, screen);
    const after = await rows();
    expect(first.ok).toBe(true);
    expect(await runCommand(desk, desk.manager, name, screen)).toEqual(first);
    expect((await refusalOf(desk.manager, name, screen)).code).toBe("stale_version");
    expect(await rows()).toBe(after);
  },
);

describe.runIf(hasServer)("on a server", () => {
  test("of any two commands at once on one version, at most one acts, and one that can does", async () => {
    const { desk, scenes, run } = await stage({ database: "server" });
    for (const [index, one] of NAMES.entries())
      for (const other of NAMES.slice(index)) {
        const screen = await (await scenes[PLAYS[one]]()).screen();
        const answers = await Promise.all([
          run(desk.manager, one, screen),
          run(desk.admin, other, screen),
        ]);
        expect(
          answers.filter(({ ok }) => ok),
          `${one} and ${other}`,
        ).toHaveLength(1);
      }
  }, 300_000);
});
