import { monotonicFactory } from "ulid";

const nextUlid = monotonicFactory();

/** Ids sort by creation, so an id also serves as a list's cursor. */
export function newId(prefix: string): string {
  return `${prefix}_${nextUlid().toLowerCase()}`;
}
