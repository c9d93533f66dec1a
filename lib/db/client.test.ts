import { describe, expect, onTestFinished, test } from "vitest";
import { createDatabase } from "@/lib/testing/postgres-cluster";
import { addOrder } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { openClient } from "./client";
import { PrismaClient } from "./generated/client";
import { inLane } from "./lanes";
import { openServer } from "./server";
import { openThrowaway } from "./throwaway";
import { insertRow, updateRow } from "./write-row";

const DATABASES = [
  { name: "the embedded database", skip: false, connect: openThrowaway },
  {
    name: "a server",
    skip: !hasServer,
    connect: async () => openServer(await createDatabase(process.env.TEST_DATABASE_URL)),
  },
];

for (const { name, skip, connect } of DATABASES)
  describe.skipIf(skip)(`raw SQL on ${name}`, () => {
    async function open() {
      const connection = await connect();
      onTestFinished(connection.close);
      return { connection, db: await openClient(connection) };
    }

    test("gives the values that Prisma's own gives", async () => {
      const { connection, db } = await open();
      const at = new Date("2026-03-29T01:30:00.007Z");
      const ask = (client) => client.$queryRaw`
        SELECT ${2n ** 62n + 1n}::bigint AS big, ${at}::timestamp AS at, ${at}::date AS day,
          ${["a,b", 'c"', null]}::text[] AS words, ${[1n, null]}::bigint[] AS bigs,
          ${JSON.stringify([{ a: null }])}::jsonb AS json, ${{ b: 1 }}::jsonb AS object,
          ${undefined}::bigint AS none, ${"$2 ' \\"}::text AS text, 1.5 AS decimal,
          ${true}::boolean AS yes, ${7}::int AS seven, ARRAY[${at}::timestamp] AS times`;
      const rows = await ask(db);
      expect(rows).toEqual(await ask(new PrismaClient({ adapter: connection.adapter })));
      expect(rows).toMatchObject([{ big: 2n ** 62n + 1n, at }]);
    });

    test.for(["committed", "rolled back", "timed out"])(
      "is refused once its transaction has %s",
      async (how) => {
        const { db } = await open();
        let late: Promise<unknown>;
        // Asks until it is refused, so that one statement comes just as the transaction ends.
        const keepAsking = async (tx) => {
          for (let asked = 0; asked < 100_000; asked++) {
            const [{ mark }] =
              await tx.$queryRaw`SELECT current_setting('desk.mark', true) AS mark`;
            if (mark !== "inside") return "ran outside";
            await new Promise(setImmediate);
          }
        };
        const work = async (tx) => {
          await tx.$queryRaw`SELECT set_config('desk.mark', 'inside', true)`;
          late = keepAsking(tx).catch((fault) => fault.message);
          if (how === "timed out") await late;
          if (how === "rolled back") throw new Error("No.");
        };
        const timeout = how === "timed out" ? 500 : 30_000;
        await inLane("runs", () => db.$transaction(work, { timeout })).catch(() => {});
        expect(await late).toBe("The transaction has ended.");
      },
    );

    test("stays in its own transaction among others", async () => {
      const { db } = await open();
      const marks = ["a", "b", "c", "d"];
      const seen = marks.map((mark) =>
        db.$transaction(async (tx) => {
          await tx.$queryRaw`SELECT set_config('desk.mark', ${mark}, true)`;
          return (await tx.$queryRaw`SELECT current_setting('desk.mark') AS mark`)[0].mark;
        }),
      );
      expect(await Promise.all(seen)).toEqual(marks);
    });
  });

test("a row is written as Prisma would write it, and only while its key still holds", async () => {
  const desk = await testDesk();
  const { customerId } = await addOrder(desk);
  const given = { customerId, title: `"😀'`, titleSays: [{ a: 1 }], createdAt: new Date() };
  const row = await insertRow(desk.db, "Conversation", { id: "a", ...given, locale: undefined });
  const prismas = await desk.db.conversation.create({ data: { id: "b", ...given } });
  expect({ ...row, id: "b" }).toEqual(prismas);

  const change = () =>
    updateRow(desk.db, "Conversation", { id: "a", readSeq: 0 }, { readSeq: 1, title: undefined });
  expect(await change()).toEqual({ ...row, readSeq: 1 });
  await expect(change()).rejects.toThrow("has changed");
  expect(await desk.db.conversation.findUnique({ where: { id: "b" } })).toEqual(prismas);
});
