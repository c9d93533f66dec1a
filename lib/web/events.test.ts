import { expect, onTestFinished, test, vi } from "vitest";
import { changeStream } from "./events";

test("a page hears at once of a change, and less often while changes keep coming", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  onTestFinished(() => void vi.useRealTimers());
  let change = () => {};
  const subscribe = (_topic, listener) => {
    change = listener;
    return () => {};
  };
  let heard = 0;
  const leave = new AbortController();
  const counter = new WritableStream({ write: () => void heard++ });
  const read = changeStream({ changes: { subscribe } }, ["cases"]).body.pipeTo(counter, leave);
  const heardIn = async (changes, apartMs) => {
    await vi.advanceTimersByTimeAsync(0);
    heard = 0;
    for (let made = 0; made < changes; made++) {
      change();
      await vi.advanceTimersByTimeAsync(apartMs);
    }
    return heard;
  };

  expect(await heardIn(1, 100)).toBe(1);
  expect(await heardIn(200, 50)).toBeLessThan(10);
  expect(await heardIn(1, 5000)).toBe(1);
  expect(await heardIn(1, 100)).toBe(1);
  leave.abort();
  await read.catch(() => {});
});
