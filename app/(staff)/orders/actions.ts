"use server";

import { correctionInput } from "@/lib/domain/input/correct-figure";
import { linkInput, unlinkInput } from "@/lib/domain/input/support-tools";
import { correctRefundedElsewhere } from "@/lib/refunds/correct-figure";
import { linkOrder, unlinkOrder } from "@/lib/support/customers/link-order";
import { staffAction } from "@/lib/web/actions";

export const correctFigure = staffAction("manager", correctionInput, correctRefundedElsewhere);

export const linkAddress = staffAction("support", linkInput, linkOrder);

export const unlinkAddress = staffAction("support", unlinkInput, unlinkOrder);
