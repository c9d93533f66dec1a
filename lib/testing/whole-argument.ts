import { InvalidArgumentError } from "commander";

/** Reads a count on a script's command line. */
export function whole(text: string): number {
  if (!/^[1-9]\d{0,6}$/.test(text))
    throw new InvalidArgumentError("It must be a whole number from 1 to 9999999.");
  return Number(text);
}
