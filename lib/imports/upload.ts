import { open, rm } from "node:fs/promises";
import { scratchPath } from "@/lib/db/scratch";
import { ok, type Result } from "@/lib/domain/result";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "./limits";

export interface Upload {
  path: string;
  discard(): Promise<void>;
}

async function copyWithinLimit(request: Request, path: string): Promise<boolean> {
  const file = await open(path, "wx", 0o600);
  try {
    let bytes = 0;
    for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
      bytes += chunk.length;
      if (bytes > MAX_FILE_BYTES) return false;
      await file.appendFile(chunk);
    }
    return true;
  } finally {
    await file.close();
  }
}

/** Keeps a request's body on disk, as a file is read more than once and may not fit in memory. */
export async function receiveUpload(request: Request): Promise<Result<Upload>> {
  if (Number(request.headers.get("content-length")) > MAX_FILE_BYTES) return FILE_TOO_LARGE;
  const path = scratchPath();
  const discard = (): Promise<void> => rm(path, { force: true });
  let kept = false;
  try {
    kept = await copyWithinLimit(request, path);
    return kept ? ok({ path, discard }) : FILE_TOO_LARGE;
  } finally {
    if (!kept) await discard();
  }
}

export async function withUpload<T>(
  request: Request,
  work: (path: string) => Promise<Result<T>>,
): Promise<Result<T>> {
  const upload = await receiveUpload(request);
  return upload.ok ? work(upload.value.path).finally(upload.value.discard) : upload;
}
