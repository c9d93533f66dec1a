"use server";

import { eraseCustomer, erasureInput } from "@/lib/operations/privacy/erase-customer";
import { previewErasure } from "@/lib/operations/privacy/preview-erasure";
import { staffAction } from "@/lib/web/actions";

export const findToErase = staffAction("admin", erasureInput, (desk, admin, { email }) =>
  previewErasure(desk.db, admin, email),
);

export const erase = staffAction("admin", erasureInput, (desk, admin, { email }) =>
  eraseCustomer(desk, admin, email),
);
