import { expect, test } from "vitest";
import { givingWay } from "./give-way";

const atOnce = async () => "answer";
const adapter = {
  queryRaw: atOnce,
  executeRaw: atOnce,
  startTransaction: async () => ({ queryRaw: atOnce, executeRaw: atOnce }),
};

test("answers to runs come one at a turn, in order, and a page's waits for none of them", async () => {
  const got = [];
  const runs = givingWay("runs", adapter);
  const tx = await runs.startTransaction();
  const asked = [runs.queryRaw(), tx.executeRaw(), runs.executeRaw(), tx.queryRaw()];
  const answered = asked.map((answer, number) => answer.then(() => got.push(number)));
  await answered[0];
  await givingWay("main", adapter).queryRaw();
  got.push("page");
  await Promise.all(answered);
  expect(got).toEqual([0, "page", 1, 2, 3]);
});
