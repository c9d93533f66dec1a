"use server";

import { id } from "@/lib/domain/input/fields";
import { draftScenario } from "@/lib/evals/draft-scenario";
import { reviewedScenario } from "@/lib/evals/reviewed-scenario";
import { deleteScenario, saveScenario } from "@/lib/evals/save-scenario";
import { deleteResult } from "@/lib/evals/store-result";
import { staffAction } from "@/lib/web/actions";

export const draft = staffAction("manager", id, (desk, _staff, runId) =>
  draftScenario(desk.db, runId),
);
export const save = staffAction("manager", reviewedScenario, saveScenario);
export const removeScenario = staffAction("manager", id, deleteScenario);
export const removeResult = staffAction("manager", id, deleteResult);
