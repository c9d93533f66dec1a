"use server";

import { z } from "zod";
import { ok } from "@/lib/domain/result";
import { replaceWidgetSecret, widgetSecret } from "@/lib/support/widget/secret";
import { staffAction } from "@/lib/web/actions";

export const showSecret = staffAction("admin", z.null(), async (desk) =>
  ok(await widgetSecret(desk)),
);

export const replaceSecret = staffAction("admin", z.null(), replaceWidgetSecret);
