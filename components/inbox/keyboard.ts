/** What a key does at this moment. */
export type Binding =
  /** Moves, or opens something. */
  | (() => void)
  /** Changes a case with no dialog in between. */
  | { decide(): void; label: string }
  /** Does nothing, for this reason. With `expectsText`, its reader may now be typing. */
  | { dead: string; expectsText?: boolean; onPress?(): void };

export interface Press {
  key: string;
  repeat: boolean;
  /** Whether it went to a field, to something else in a dialog or menu, or to the page. */
  into: "field" | "dialog" | "page";
}

export interface Keyboard {
  /** True when the browser must not act on the key. */
  press(press: Press): boolean;
  /** The reader is in a field. If it vanishes, their next words must not become commands. */
  beginWriting(): void;
  /** The reader has clicked, or sent a form, so they know where they are. A held key is dropped. */
  resume(): void;
}

interface Page {
  bindingOf(key: string): Binding | undefined;
  /** Why a key with no binding does nothing. */
  whyUnbound(key: string): string;
  say(text: string | null): void;
}

const MOVES = ["j", "k"];
/** The key of a case's first button, which approves or sends. It also begins many words. */
const FIRST_BUTTON = "a";
/** A decision waits this long, in case its letter begins a word. */
const HOLD_MS = 250;
/** Longer than the gap between a slow typist's letters. */
const PAUSE_MS = 1000;

/**
 * Tells shortcuts from typing. A key that does nothing, or a field that vanishes, pauses every
 * shortcut. No clock ends the pause, since a writer may stop to think for any length of time.
 */
export function createKeyboard({ bindingOf, whyUnbound, say }: Page): Keyboard {
  /** `wary` follows a pause that a move ended, which a word beginning with j or k also does. */
  let state: "ready" | "writing" | "paused" | "wary" = "ready";
  let held: { timer: ReturnType<typeof setTimeout>; isShown: boolean; release(): void } | undefined;
  let last = { key: "", atMs: 0 };

  function drop(): void {
    clearTimeout(held?.timer);
    held = undefined;
  }

  function pause(why: string): void {
    drop();
    state = "paused";
    say(`${why} Keys are paused, so that typing decides nothing. Press Esc to use them again.`);
  }

  function resume(): void {
    state = "ready";
    say(held ? "Cancelled: nothing was done." : null);
    drop();
  }

  function hold(key: string, { decide, label }: Extract<Binding, { label: string }>): void {
    const isShown = key === FIRST_BUTTON || state === "wary";
    const release = (): void => {
      drop();
      if (state === "wary") state = "ready";
      say(null);
      decide();
    };
    held = { timer: setTimeout(release, isShown ? PAUSE_MS : HOLD_MS), isShown, release };
    if (isShown) say(`${label}, in a second. Enter does it now, and any other key cancels.`);
  }

  function follow(key: string, doubled: boolean): void {
    const binding: Binding = bindingOf(key) ?? { dead: whyUnbound(key), expectsText: !doubled };
    say(null);
    if (typeof binding === "function") binding();
    else if ("decide" in binding) hold(key, binding);
    else if (binding.expectsText) pause(binding.dead);
    else {
      say(binding.dead);
      binding.onPress?.();
    }
  }

  function onPage({ key, repeat }: Press): boolean {
    const afterPause = Date.now() - last.atMs >= PAUSE_MS;
    const doubled = key === last.key && !afterPause;
    last = { key, atMs: Date.now() };
    if (state === "paused" && afterPause && MOVES.includes(key)) state = "wary";

    if (state === "writing") pause("The box that you were typing in has closed.");
    else if (held?.isShown && key === "Enter") held.release();
    else if (held && !doubled) pause("That looked like typing, so nothing was done.");
    else if (state === "paused" || held) return true;
    // These scroll, or press the button in focus.
    else if (key === " " || key === "Enter") return false;
    else if (!repeat || MOVES.includes(key)) follow(key, doubled);
    return true;
  }

  return {
    press(press) {
      const { key, into } = press;
      const writes = [...key].length === 1 || key === "Enter";
      if (key === "Escape" || key === "Tab") resume();
      else if (writes && into === "field") state = "writing";
      return writes && into === "page" && onPage(press);
    },
    beginWriting() {
      resume();
      state = "writing";
    },
    resume,
  };
}
