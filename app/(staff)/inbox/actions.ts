"use server";

import { startRefund, startRefundInput } from "@/lib/cases/start-refund";
import { staffAction } from "@/lib/web/actions";

export const start = staffAction("support", startRefundInput, startRefund);
