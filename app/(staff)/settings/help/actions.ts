"use server";

import { deleteHelpPage } from "@/lib/support/help/delete-help-page";
import { helpPageInput, helpPageRef } from "@/lib/support/help/help-page";
import { saveHelpPage } from "@/lib/support/help/save-help-page";
import { staffAction } from "@/lib/web/actions";

export const writeHelpPage = staffAction("manager", helpPageInput, (desk, staff, page) =>
  saveHelpPage(desk, staff, page),
);

export const removeHelpPage = staffAction("manager", helpPageRef, (desk, staff, page) =>
  deleteHelpPage(desk, staff, page),
);
