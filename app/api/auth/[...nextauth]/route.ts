import type { NextRequest } from "next/server";
import NextAuth from "next-auth";
import { currentDesk } from "@/lib/desk/current";
import { authOptions } from "@/lib/web/auth-options";

async function handle(request: NextRequest, context: { params: Promise<{ nextauth: string[] }> }): Promise<Response> {
  const [, providerId] = (await context.params).nextauth;
  return NextAuth(request, context, authOptions(currentDesk(), providerId?.startsWith("customer-") ? "customer" : "staff"));
}

export { handle as GET, handle as POST };
