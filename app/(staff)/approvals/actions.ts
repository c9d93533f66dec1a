"use server";

import { z } from "zod";
import { id } from "@/lib/domain/input/fields";
import { endStandingApproval } from "@/lib/refunds/standing-approvals/end";
import { giveStandingApproval } from "@/lib/refunds/standing-approvals/give";
import { standingTerms } from "@/lib/refunds/standing-approvals/terms";
import { staffAction } from "@/lib/web/actions";

export const giveApproval = staffAction("manager", standingTerms, (desk, staff, terms) =>
  giveStandingApproval(desk, staff, terms),
);

export const endApproval = staffAction("manager", z.object({ id }), (desk, staff, approval) =>
  endStandingApproval(desk, staff, approval),
);
