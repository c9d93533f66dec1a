"use server";

import { z } from "zod";
import { confirmPolicy } from "@/lib/refunds/policy/confirm-policy";
import { staffAction } from "@/lib/web/actions";

export const keepPolicy = staffAction("manager", z.object({}), (desk, staff) =>
  confirmPolicy(desk, staff),
);
