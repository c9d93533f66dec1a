export const NO_ANSWER = "The desk is not answering. Check your connection.";

/**
 * For a query function. Throws an error whose message can be shown, and whose cause is the
 * refusal's code.
 */
export async function fetchJson<T>(url: string, init?: RequestInit): Promise<T> {
  const response = await fetch(url, init).catch(() => null);
  const body = await response?.json().catch(() => null);
  if (response?.ok) return body as T;
  throw new Error(body?.error?.message ?? NO_ANSWER, {
    cause: body?.error?.code,
  });
}
