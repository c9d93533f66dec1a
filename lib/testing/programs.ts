import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Debian puts servers in /usr/sbin, which only root has on PATH. */
export function serverProgram(name: string): string | undefined {
  return [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** Fails with all that the process printed, if it ends first. The function gives all so far. */
export function untilPrinted(
  child: ChildProcessWithoutNullStreams,
  words: string,
): Promise<() => string> {
  let output = "";
  return new Promise((resolve, reject) => {
    const collect = (chunk: Buffer): void => {
      output += chunk;
      if (output.includes(words)) resolve(() => output);
    };
    child.stdout.on("data", collect);
    child.stderr.on("data", collect);
    child.once("error", reject).once("close", () => reject(new Error(output)));
  });
}
