import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openEmbedded } from "./embedded";
import { lockFolder } from "./folder-lock";

function heldBy(owner) {
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-lock-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, "lock"));
  writeFileSync(join(folder, "lock-owner.json"), JSON.stringify(owner));
  return folder;
}

const endedPid = () => spawnSync(process.execPath, ["--version"]).pid;

test("a folder that a live process, or another machine, holds is refused", async () => {
  await expect(lockFolder(heldBy({ host: hostname(), pid: process.ppid }))).rejects.toThrow(
    "stop it, or set DATA_DIR",
  );
  await expect(lockFolder(heldBy({ host: "elsewhere", pid: endedPid() }))).rejects.toThrow(
    "Another Refund Desk",
  );
});

test("a killed holder's lock is taken over at once", async () => {
  const unlock = await lockFolder(heldBy({ host: hostname(), pid: endedPid() }));
  await expect(unlock()).resolves.toBeUndefined();
});

test("a DATA_DIR that is a file is refused in a sentence", async () => {
  await expect(openEmbedded(join(heldBy({}), "lock-owner.json"))).rejects.toThrow(
    "set it to a folder that you can write to",
  );
});
