"use server";

import { openAction } from "@/lib/web/actions";
import { exchangeIdentity, identityInput } from "@/lib/widget/exchange-identity";

export const startSession = openAction(identityInput, exchangeIdentity);
