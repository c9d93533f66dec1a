"use server";

import { editRule } from "@/lib/desk/settings/edit";
import { ruleChange, ruleEdit } from "@/lib/desk/settings/schema";
import { ok } from "@/lib/domain/result";
import { replayRule } from "@/lib/refunds/policy/replay-rule";
import { staffAction } from "@/lib/web/actions";

export const replayChange = staffAction("manager", ruleChange, async (desk, _staff, change) =>
  ok(await replayRule(desk.db, change)),
);

export const saveRule = staffAction("manager", ruleEdit, (desk, staff, edit) =>
  editRule(desk, staff, edit),
);
