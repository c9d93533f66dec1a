"use server";

import { z } from "zod";
import { createStaff, inviteStaff } from "@/lib/access/staff/create-staff";
import { newStaffInput, staffEditInput } from "@/lib/access/staff/inputs";
import { issuePasswordLink } from "@/lib/access/staff/password-link";
import { reassignCases } from "@/lib/access/staff/reassign-cases";
import { updateStaff } from "@/lib/access/staff/update-staff";
import { id } from "@/lib/domain/input/fields";
import { reassignInput } from "@/lib/domain/input/support-tools";
import { staffAction } from "@/lib/web/actions";

export const invite = staffAction("admin", newStaffInput, inviteStaff);

export const addProgram = staffAction("admin", newStaffInput, createStaff);

export const changeStaff = staffAction("admin", staffEditInput, updateStaff);

export const makePasswordLink = staffAction("admin", z.object({ id }), (desk, admin, person) =>
  issuePasswordLink(desk, admin, person.id),
);

export const reassign = staffAction("support", reassignInput, reassignCases);
