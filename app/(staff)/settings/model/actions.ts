"use server";

import { z } from "zod";
import { testConnection } from "@/lib/agent/test-connection";
import { staffAction } from "@/lib/web/actions";

export const testModel = staffAction("manager", z.object({}), (desk) => testConnection(desk));
