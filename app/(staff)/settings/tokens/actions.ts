"use server";

import { z } from "zod";
import { id } from "@/lib/input/fields";
import { createToken, newTokenInput, revokeToken } from "@/lib/staff/api-tokens";
import { staffAction } from "@/lib/web/actions";

export const makeToken = staffAction("manager", newTokenInput, createToken);

export const revoke = staffAction("manager", z.object({ id }), (desk, staff, token) =>
  revokeToken(desk, staff, token.id),
);
