import type { ModelReply, ModelRequest } from "./model";
import type { Quirk } from "./quirks";

export interface Addressee {
  name: string;
  hostname: string;
  has(quirk: Quirk): boolean;
}

/** One API's way of writing a call and its answer. */
export interface Dialect {
  path: string;
  write(request: ModelRequest, to: Addressee): object;
  /** Null when the body is not an answer. */
  read(body: unknown): ModelReply | null;
}
