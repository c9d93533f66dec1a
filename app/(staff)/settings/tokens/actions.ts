"use server";

import { z } from "zod";
import { createToken, revokeToken } from "@/lib/access/staff/api-tokens";
import { newTokenInput } from "@/lib/access/staff/inputs";
import { id } from "@/lib/domain/input/fields";
import { staffAction } from "@/lib/web/actions";

export const makeToken = staffAction("manager", newTokenInput, createToken);

export const revoke = staffAction("manager", z.object({ id }), (desk, staff, token) =>
  revokeToken(desk, staff, token.id),
);
