"use server";

import { correctionInput } from "@/lib/domain/input/correct-figure";
import { correctRefundedElsewhere } from "@/lib/refunds/correct-figure";
import { staffAction } from "@/lib/web/actions";

export const correctFigure = staffAction("manager", correctionInput, correctRefundedElsewhere);
