import { createWriteStream, mkdirSync, writeFileSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { expect, test } from "vitest";
import { REFUND_STATUSES } from "@/lib/domain/refund-status";
import { backUpOpenDesk } from "@/lib/operations/backup/back-up-open-desk";
import { openApiDocument } from "@/lib/web/openapi/document";
import { everyRow } from "../every-row";
import { apiAnswers } from "./answers";
import { sampleDesk } from "./sample-desk";
import { surface } from "./surface";

// `npm run release:keep` names a folder, and then this also keeps the sample there.
test("the sample desk for the next release has a row in every table", async () => {
  const desk = await sampleDesk();
  const rows = await everyRow((text) => desk.db.$queryRawUnsafe(text));
  expect(Object.keys(rows).filter((table) => rows[table].length === 0)).toEqual([]);
  const statuses = new Set((await desk.db.refund.findMany()).map(({ status }) => status));
  expect(statuses).toEqual(new Set(REFUND_STATUSES));

  const folder = process.env.KEEP_RELEASE_IN;
  if (!folder) return;
  mkdirSync(folder);
  const json = (value: unknown) => `${JSON.stringify(value, null, 1)}\n`;
  writeFileSync(`${folder}/answers.json`, json(await apiAnswers(desk)));
  writeFileSync(`${folder}/openapi.json`, json(openApiDocument("http://127.0.0.1:3000")));
  writeFileSync(`${folder}/surface.txt`, `${(await surface()).join("\n")}\n`);
  await pipeline(
    await backUpOpenDesk(desk, desk.admin),
    createWriteStream(`${folder}/backup.jsonl.gz`),
  );
});
