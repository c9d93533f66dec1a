"use server";

import { z } from "zod";
import { makeCustomerLink } from "@/lib/access/customer-links";
import { id } from "@/lib/domain/input/fields";
import { staffAction } from "@/lib/web/actions";

export const makeSignInLink = staffAction(
  "support",
  z.object({ customer_id: id }),
  (desk, staff, { customer_id }) => makeCustomerLink(desk, staff, customer_id),
);
