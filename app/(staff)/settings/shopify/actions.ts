"use server";

import { z } from "zod";
import { testShop } from "@/lib/operations/setup/shop-test";
import { staffAction } from "@/lib/web/actions";

export const testShopify = staffAction("manager", z.object({}), testShop);
