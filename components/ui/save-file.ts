import { ok, type Result, refuse } from "@/lib/domain/result";
import { NO_ANSWER } from "./fetch-json";

/** Saves what an address answers as a file, or says why there is none. */
export async function saveFile(url: string, request?: RequestInit): Promise<Result<null>> {
  try {
    const response = await fetch(url, request);
    if (!response.ok) {
      const { code, message } = (await response.json()).error;
      return refuse("invalid", code, message);
    }
    const link = document.createElement("a");
    link.download = response.headers.get("content-disposition")?.match(/"(.+)"/)?.[1] ?? "";
    link.href = URL.createObjectURL(await response.blob());
    link.click();
    URL.revokeObjectURL(link.href);
    return ok(null);
  } catch {
    return refuse("unavailable", "no_answer", NO_ANSWER);
  }
}
