import { headers } from "next/headers";
import type { z } from "zod";
import { type Allowance, throttle } from "@/lib/access/throttle";
import type { Customer } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Role, StaffActor } from "@/lib/domain/actor";
import { parse } from "@/lib/domain/input/parse";
import type { Result } from "@/lib/domain/result";
import type { Reader } from "@/lib/domain/saying";
import { noteSeen } from "@/lib/support/conversations/language";
import { SIGNED_OUT, signedInCustomer, signedInStaff, withRole } from "./callers";
import { onDesk } from "./faults";
import { forVisitor, localeAsked } from "./language";

type Work<Caller, Schema extends z.ZodType, T> = (
  desk: Desk,
  caller: Caller,
  input: z.output<Schema>,
) => Promise<Result<T>>;

/**
 * A server action is a public POST, so each one checks its caller and its input. What `work`
 * returns reaches the browser.
 */
export function staffAction<Schema extends z.ZodType, T>(
  role: Role,
  schema: Schema,
  work: Work<StaffActor, Schema, T>,
): (input: z.input<Schema>) => Promise<Result<T>> {
  return (input) =>
    onDesk(async (desk) => {
      const staff = withRole(await signedInStaff(desk), role);
      if (!staff.ok) return staff;
      const parsed = parse(schema, input);
      return parsed.ok ? work(desk, staff.value, parsed.value) : parsed;
    });
}

export function customerAction<Schema extends z.ZodType, T>(
  schema: Schema,
  work: Work<Customer, Schema, T>,
  allowance?: Allowance,
): (input: z.input<Schema>, pass?: string) => Promise<Result<T>> {
  return async (input, pass) => {
    const sent = await headers();
    const whoever = (desk: Desk): Promise<Customer | null> => signedInCustomer(desk, pass);
    return forVisitor(sent, whoever, async (desk, customer): Promise<Result<T>> => {
      if (!customer) return SIGNED_OUT;
      // Counted before the input is read, or a flood of bad input would be free.
      const tooMany = allowance && (await throttle(desk, allowance, customer.id));
      if (tooMany) return tooMany;
      const parsed = parse(schema, input);
      if (!parsed.ok) return parsed;
      await noteSeen(desk, customer, localeAsked(sent, customer));
      return work(desk, customer, parsed.value);
    });
  };
}

/** For what a shopper may do without signing in. Refusals come in their language. */
export function visitorAction<Schema extends z.ZodType, T>(
  schema: Schema,
  work: (desk: Desk, input: z.output<Schema>, reader: Reader) => Promise<Result<T>>,
): (input: z.input<Schema>) => Promise<Result<T>> {
  return async (input) =>
    forVisitor(
      await headers(),
      async () => null,
      async (desk, _nobody, reader): Promise<Result<T>> => {
        const parsed = parse(schema, input);
        return parsed.ok ? work(desk, parsed.value, reader) : parsed;
      },
    );
}

/** For what anyone may do, such as setting a password from a link. */
export function openAction<Schema extends z.ZodType, T>(
  schema: Schema,
  work: (desk: Desk, input: z.output<Schema>) => Promise<Result<T>>,
): (input: z.input<Schema>) => Promise<Result<T>> {
  return (input) =>
    onDesk(async (desk) => {
      const parsed = parse(schema, input);
      return parsed.ok ? work(desk, parsed.value) : parsed;
    });
}
