import { NextRequest } from "next/server";
import NextAuth from "next-auth";
import { currentDesk } from "@/lib/desk/current";
import { authOptions } from "@/lib/web/auth-options";
import { readBytes } from "@/lib/web/bodies";
import { respond } from "@/lib/web/routes";

type Context = { params: Promise<{ nextauth: string[] }> };

const MAX_FORM_BYTES = 100_000;

export async function GET(request: NextRequest, context: Context): Promise<Response> {
  const [, providerId] = (await context.params).nextauth;
  return NextAuth(request, context, authOptions(currentDesk(), providerId?.startsWith("customer-") ? "customer" : "staff"));
}

/** next-auth would read a body of any size. */
export async function POST(request: NextRequest, context: Context): Promise<Response> {
  const body = await readBytes(request, MAX_FORM_BYTES);
  if (!body.ok) return respond(body);
  return GET(new NextRequest(request.url, { method: "POST", headers: request.headers, body: body.value.toString() }), context);
}
