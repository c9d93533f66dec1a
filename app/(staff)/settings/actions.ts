"use server";

import { editSettings } from "@/lib/desk/settings/edit";
import { settingsEdit } from "@/lib/desk/settings/schema";
import { staffAction } from "@/lib/web/actions";

export const saveSettings = staffAction("manager", settingsEdit, (desk, staff, edit) =>
  editSettings(desk, staff, edit),
);
