"use server";

import { z } from "zod";
import { COMMANDS, type CommandName } from "@/lib/support/cases/commands";
import { runCommand } from "@/lib/support/cases/door";
import { approvalQuoteInput, quoteApproval } from "@/lib/views/inbox/approval-quote";
import { staffAction } from "@/lib/web/actions";

const names = Object.keys(COMMANDS) as CommandName[];

export const command = staffAction(
  "support",
  z.object({ name: z.enum(names), input: z.unknown() }),
  async (desk, staff, { name, input }) => runCommand(desk, staff, name, input as never) as never,
);

export const quote = staffAction("support", approvalQuoteInput, (desk, _staff, input) =>
  quoteApproval(desk.db, input),
);
