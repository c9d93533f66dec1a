"use server";

import { z } from "zod";
import { testModelServer } from "@/lib/operations/setup/service-tests";
import { staffAction } from "@/lib/web/actions";

export const testModel = staffAction("manager", z.object({}), testModelServer);
