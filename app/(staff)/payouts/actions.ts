"use server";

import { mapResult } from "@/lib/domain/result";
import { markPaid, markPaidInput } from "@/lib/refunds/mark-paid";
import { staffAction } from "@/lib/web/actions";

export const recordPayment = staffAction("support", markPaidInput, async (desk, staff, input) =>
  mapResult(await markPaid(desk, staff, input), () => null),
);
