"use server";

import { z } from "zod";
import { id } from "@/lib/input/fields";
import { createStaff, inviteStaff, newStaffInput } from "@/lib/staff/create-staff";
import { issuePasswordLink } from "@/lib/staff/password-link";
import { staffEditInput, updateStaff } from "@/lib/staff/update-staff";
import { staffAction } from "@/lib/web/actions";

export const invite = staffAction("admin", newStaffInput, inviteStaff);

export const addProgram = staffAction("admin", newStaffInput, createStaff);

export const changeStaff = staffAction("admin", staffEditInput, updateStaff);

export const makePasswordLink = staffAction("admin", z.object({ id }), (desk, admin, person) =>
  issuePasswordLink(desk, admin, person.id),
);
