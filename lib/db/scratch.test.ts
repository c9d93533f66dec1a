import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchPath, sweepScratch } from "./scratch";

test("what a dead process left is swept, and a living one's and a stranger's files stay", async () => {
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const madeBy = (pid) => basename(scratchPath(folder)).replace(`-${process.pid}-`, `-${pid}-`);
  const kept = [madeBy(process.ppid), "refund-desk-backup-newone", "refund-desk-2026.jsonl.gz"];
  const left = [madeBy(spawnSync("true").pid), "refund-desk-backup-oldone"];
  for (const name of [...kept, ...left]) writeFileSync(join(folder, name), "a name");
  for (const name of [kept[2], left[1]]) utimesSync(join(folder, name), 0, 0);
  await sweepScratch(folder);
  expect(readdirSync(folder).sort()).toEqual(kept.sort());
});
