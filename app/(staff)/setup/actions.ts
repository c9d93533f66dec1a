"use server";

import { z } from "zod";
import { shopInput } from "@/lib/operations/setup/businesses";
import { describeShop, recordChoice } from "@/lib/operations/setup/choices";
import { testMailServer } from "@/lib/operations/setup/service-tests";
import { staffAction } from "@/lib/web/actions";

export const saveShop = staffAction("manager", shopInput, describeShop);

export const choose = staffAction(
  "manager",
  z.enum(["policy", "chat_link", "chat_snippet"]),
  recordChoice,
);

export const testMail = staffAction("manager", z.object({}), testMailServer);
