"use server";

import { z } from "zod";
import { editSettings, settingsEdit } from "@/lib/desk/settings/edit";
import { updateSettings } from "@/lib/desk/settings/update";
import { staffAction } from "@/lib/web/actions";

export const patchSettings = staffAction(
  "manager",
  z.record(z.string(), z.unknown()),
  (desk, staff, patch) => updateSettings(desk, staff, patch),
);

export const saveSettingsForm = staffAction("manager", settingsEdit, (desk, staff, edit) =>
  editSettings(desk, staff, edit),
);
