import type { Desk } from "@/lib/desk/desk";

const KEEP_ALIVE_MS = 25_000;
const BURST_MS = { least: 100, most: 1600 };

/**
 * Server-sent events that say only "something changed". The page then asks again, and its rights
 * are checked again. While changes keep coming, events grow further apart, or every open inbox on a
 * busy desk would read without a pause.
 */
export function changeStream(desk: Desk, topics: string[]): Response {
  let stop = (): void => {};
  const stream = new ReadableStream<Uint8Array>({
    start(controller) {
      const send = (text: string): void => controller.enqueue(new TextEncoder().encode(text));
      let burst: NodeJS.Timeout | undefined;
      let waitMs = BURST_MS.least;
      let sentMs = -Infinity;
      const onChange = (): void => {
        if (burst) return;
        const keepsComing = performance.now() - sentMs < waitMs;
        waitMs = keepsComing ? Math.min(waitMs * 2, BURST_MS.most) : BURST_MS.least;
        burst = setTimeout(() => {
          burst = undefined;
          sentMs = performance.now();
          send("data: changed\n\n");
        }, waitMs);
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
