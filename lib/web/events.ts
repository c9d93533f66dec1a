import type { Desk } from "@/lib/desk/desk";

const KEEP_ALIVE_MS = 25_000;
const BURST_MS = 100;

/**
 * Server-sent events that say only "something changed". The page then asks again, and its rights
 * are checked again.
 */
export function changeStream(desk: Desk, topics: string[]): Response {
  let stop = (): void => {};
  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      const send = (text: string): void => controller.enqueue(new TextEncoder().encode(text));
      let burst: NodeJS.Timeout | undefined;
      const onChange = (): void => {
        burst ??= setTimeout(() => {
          burst = undefined;
          send("data: changed\n\n");
        }, BURST_MS);
      };
      const unsubscribes = topics.map((topic) => desk.changes.subscribe(topic, onChange));
      const keepAlive = setInterval(() => send(":\n\n"), KEEP_ALIVE_MS);
      stop = () => {
        clearTimeout(burst);
        clearInterval(keepAlive);
        for (const unsubscribe of unsubscribes) unsubscribe();
      };
      // Covers whatever changed between the page's first read and this subscription.
      send("data: changed\n\n");
    },
    cancel: () => stop(),
  });
  return new Response(stream, {
    headers: {
      "content-type": "text/event-stream",
      "cache-control": "no-store, no-transform",
      "x-accel-buffering": "no",
    },
  });
}
