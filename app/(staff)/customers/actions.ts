"use server";

import { z } from "zod";
import { makeCustomerLink } from "@/lib/access/customer-links";
import { id } from "@/lib/domain/input/fields";
import {
  alwaysCheckInput,
  customerNoteInput,
  firstMessageInput,
} from "@/lib/domain/input/support-tools";
import { writeFirst } from "@/lib/support/conversations/write-first";
import { setAlwaysCheck } from "@/lib/support/customers/always-check";
import { noteOnCustomer, removeCustomerNote } from "@/lib/support/customers/customer-notes";
import { staffAction } from "@/lib/web/actions";

export const makeSignInLink = staffAction(
  "support",
  z.object({ customer_id: id }),
  (desk, staff, { customer_id }) => makeCustomerLink(desk, staff, customer_id),
);

export const sendFirstMessage = staffAction("support", firstMessageInput, writeFirst);

export const addNote = staffAction("support", customerNoteInput, noteOnCustomer);

export const removeNote = staffAction("support", z.object({ id }), removeCustomerNote);

export const markAlwaysCheck = staffAction("support", alwaysCheckInput, setAlwaysCheck);
