"use server";

import { z } from "zod";
import { GUARD_SCENES, type GuardName } from "@/lib/evals/demo/guard-scenes";
import { playGuard } from "@/lib/evals/demo/play-guard";
import { staffAction } from "@/lib/web/actions";

export const playScene = staffAction(
  "manager",
  z.enum(Object.keys(GUARD_SCENES) as GuardName[]),
  (desk, _staff, name) => playGuard(desk, name),
);
