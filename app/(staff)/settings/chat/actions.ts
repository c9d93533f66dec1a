"use server";

import { z } from "zod";
import { ok } from "@/lib/domain/result";
import { staffAction } from "@/lib/web/actions";
import { replaceWidgetSecret, widgetSecret } from "@/lib/widget/secret";

export const showSecret = staffAction("admin", z.null(), async (desk) =>
  ok(await widgetSecret(desk)),
);

export const replaceSecret = staffAction("admin", z.null(), replaceWidgetSecret);
