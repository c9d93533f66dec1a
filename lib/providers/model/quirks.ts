import { HOUR_MS } from "@/lib/domain/clock";
import type { ModelApi, ModelFailure, ModelReply, ModelRequest } from "./model";

interface Sign {
  /** Whether the quirk changes this request. */
  bearsOn(request: ModelRequest, api: ModelApi): boolean;
  /** Whether a failure points to it. */
  shownBy(failure: ModelFailure): boolean;
}

const rejectedFor =
  (cause: RegExp): Sign["shownBy"] =>
  ({ code, message }) =>
    code === "rejected" && cause.test(message);

/** What a server can be found to need. The first that fits a failure is tried. */
const SIGNS = {
  wants_reasoning: {
    bearsOn: ({ messages }, api) =>
      api === "chat" &&
      messages.some((said) => said.role === "assistant" && !said.reasoning_content),
    shownBy: rejectedFor(/reasoning_content/),
  },
  no_encrypted_reasoning: {
    bearsOn: (_request, api) => api === "responses",
    shownBy: rejectedFor(/encrypted.content|['"`]include['"`]/i),
  },
  no_empty_parameters: {
    bearsOn: ({ tools }, api) => api === "chat" && tools.length > 0,
    shownBy: rejectedFor(/properties.{0,40}empty/i),
  },
  no_schema: {
    bearsOn: ({ responseSchema }) => responseSchema !== undefined,
    // Not every server says what it refuses, and a refused call costs nothing.
    shownBy: ({ code, message }) =>
      code === "rejected" ||
      (code === "server_error" && /response_format|json.schema|grammar/i.test(message)),
  },
} satisfies Record<string, Sign>;

export type Quirk = keyof typeof SIGNS;

/** One odd request must not cost every later one its schema, and servers get upgraded. */
const REMEMBERED_MS = HOUR_MS;

export interface Quirks {
  /** Those to allow for in a call that is sent now. */
  known(): Quirk[];
  /** True when the failed call is worth making again, as it would now be written differently. */
  learn(request: ModelRequest, allowedFor: Quirk[], answer: ModelReply | ModelFailure): boolean;
}

/** What this process has found out about one server. */
export function rememberQuirks(api: ModelApi): Quirks {
  const found = new Map<Quirk, { atMs: number; proven: boolean }>();
  return {
    known: () =>
      [...found].flatMap(([quirk, { atMs }]) => (Date.now() - atMs < REMEMBERED_MS ? quirk : [])),
    learn(request, allowedFor, answer) {
      const bearing = (Object.keys(SIGNS) as Quirk[]).filter((quirk) =>
        SIGNS[quirk].bearsOn(request, api),
      );
      const tried = bearing.filter((quirk) => allowedFor.includes(quirk));
      if (answer.kind === "reply") {
        for (const [quirk, finding] of found) finding.proven ||= tried.includes(quirk);
        if (typeof answer.message.reasoning_content === "string")
          found.set("wants_reasoning", { atMs: Date.now(), proven: true });
        return false;
      }
      const next = bearing.find((quirk) => !tried.includes(quirk) && SIGNS[quirk].shownBy(answer));
      if (next) found.set(next, { atMs: Date.now(), proven: false });
      // Refused all the same, so the cause lay elsewhere.
      else if (answer.code === "rejected")
        for (const quirk of tried) if (!found.get(quirk)?.proven) found.delete(quirk);
      return next !== undefined;
    },
  };
}
