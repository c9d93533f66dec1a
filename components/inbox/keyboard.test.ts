import fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { type Binding, createKeyboard, type Press } from "./keyboard";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

/** A queue whose first case may be closed. Every other case is approved by `a`. */
function inbox({ firstClosed }: { firstClosed: boolean }) {
  const seen = { at: 0, approved: [] as number[], said: null as string | null };
  const bindings = (at: number): Record<string, Binding> => ({
    j: () => seen.at++,
    k: () => (seen.at = Math.max(0, at - 1)),
    ...(!(firstClosed && at === 0) && {
      a: { label: "Approve", decide: () => seen.approved.push(at) },
    }),
  });
  const keyboard = createKeyboard({
    bindingOf: (key) => bindings(seen.at)[key],
    whyUnbound: () => "This case is closed.",
    say: (text) => (seen.said = text),
  });
  const press = (key: string, into: Press["into"] = "page") =>
    keyboard.press({ key, repeat: false, into });
  const type = (text: string, gapMs = 80) => {
    for (const key of text) {
      press(key);
      vi.advanceTimersByTime(gapMs);
    }
    vi.advanceTimersByTime(5000);
  };
  return { seen, keyboard, press, type };
}

test.each([
  ["a", [0]],
  ["ja", [1]],
  ["aa", [0]],
])("a deliberate %s approves once", (keys, approved) => {
  const { seen, type } = inbox({ firstClosed: false });
  type(keys);
  expect(seen).toMatchObject({ approved, said: null });
});

test("a dead key says why, and the words after it neither move nor decide", () => {
  const { seen, type } = inbox({ firstClosed: true });
  type("rWe just had a look");
  expect(seen).toMatchObject({ at: 0, approved: [] });
  expect(seen.said).toMatch(/^This case is closed\. .*Esc/);
});

test("no words decide after a dead key or a vanished field, at any typist's speed", () => {
  const words = fc.string({ unit: fc.constantFrom(..."ajk x") });
  fc.assert(
    fc.property(words, fc.integer({ min: 0, max: 999 }), fc.boolean(), (text, gapMs, vanished) => {
      const { seen, keyboard, type } = inbox({ firstClosed: !vanished });
      if (vanished) keyboard.beginWriting();
      type(vanished ? text : `r${text}`, gapMs);
      expect(seen).toMatchObject({ at: 0, approved: [] });
    }),
    { seed: 1 },
  );
});

test.each(["a", "a look", "jam", "kaput"])("stopping to think before “%s” is safe", (text) => {
  const { seen, type } = inbox({ firstClosed: false });
  type("x");
  type(text, 600);
  expect(seen.approved).toEqual([]);
});

test.each(["and", "a look", "jam"])("“%s”, at any typist's speed, decides nothing", (text) => {
  for (const gapMs of [80, 400, 950]) {
    const { seen, type } = inbox({ firstClosed: false });
    type(text, gapMs);
    expect(seen.approved).toEqual([]);
    expect(seen.said).toContain("looked like typing");
  }
});

test("an approval says that it is coming: Enter makes it at once, and Esc or a click drops it", () => {
  const { seen, keyboard, press, type } = inbox({ firstClosed: false });
  for (const cancel of [() => press("Escape"), keyboard.resume, keyboard.beginWriting]) {
    press("a");
    expect(seen.said).toMatch(/^Approve, in a second/);
    cancel();
    type("");
    expect(seen).toMatchObject({ approved: [], said: "Cancelled: nothing was done." });
  }
  keyboard.resume();
  press("a");
  press("Enter");
  expect(seen.approved).toEqual([0]);
  type("");
  expect(seen).toMatchObject({ approved: [0], said: null });
});

test("a space or Enter among stray words does not press the button in focus", () => {
  const { press } = inbox({ firstClosed: false });
  expect([press(" "), press("Enter")]).toEqual([false, false]);
  press("x", "field");
  expect([press(" "), press("Enter")]).toEqual([true, true]);
});

test("Esc, or a move after a pause, brings the keys back", () => {
  const { seen, press, type } = inbox({ firstClosed: true });
  type("r");
  type("ja");
  type("x");
  press("Escape");
  type("ja");
  expect(seen).toMatchObject({ approved: [1, 2], said: null });
});
