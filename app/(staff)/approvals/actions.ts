"use server";

import { z } from "zod";
import { id } from "@/lib/input/fields";
import { endStandingApproval } from "@/lib/standing-approvals/end";
import { giveStandingApproval } from "@/lib/standing-approvals/give";
import { standingTerms } from "@/lib/standing-approvals/terms";
import { staffAction } from "@/lib/web/actions";

export const giveApproval = staffAction("manager", standingTerms, (desk, staff, terms) =>
  giveStandingApproval(desk, staff, terms),
);

export const endApproval = staffAction("manager", z.object({ id }), (desk, staff, approval) =>
  endStandingApproval(desk, staff, approval),
);
