"use server";

import { setTimeout } from "node:timers/promises";
import { contactInput, withdrawalInput } from "@/lib/domain/input/public-forms";
import { leaveMessage } from "@/lib/support/public/leave-message";
import { receiveWithdrawal } from "@/lib/support/public/receive-withdrawal";
import { visitorAction } from "@/lib/web/actions";
import { clientAddress } from "@/lib/web/callers";

const LEAST_ANSWER_MS = 700;

/** An order that fits makes more work, which the time of the answer should not give away. */
async function unhurried<T>(work: Promise<T>): Promise<T> {
  const [answer] = await Promise.all([work, setTimeout(LEAST_ANSWER_MS)]);
  return answer;
}

export const withdraw = visitorAction(withdrawalInput, async (desk, input, { locale }) =>
  unhurried(receiveWithdrawal(desk, input, { client: await clientAddress(), locale })),
);

export const contact = visitorAction(contactInput, async (desk, input, { locale }) =>
  unhurried(leaveMessage(desk, input, { client: await clientAddress(), locale })),
);
