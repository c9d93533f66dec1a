import { NextRequest } from "next/server";
import NextAuth from "next-auth";
import { currentDesk } from "@/lib/desk/current";
import { authOptions } from "@/lib/web/auth-options";
import { readBytes } from "@/lib/web/bodies";
import { heldCookie, signOutBrowser } from "@/lib/web/callers";
import { onDesk } from "@/lib/web/faults";
import { respond } from "@/lib/web/routes";

type Context = { params: Promise<{ nextauth: string[] }> };

const MAX_FORM_BYTES = 100_000;

/**
 * Ends both of the browser's sessions. next-auth checks the form, but knows one cookie and would
 * hide a fault in its event.
 */
async function signOut(request: NextRequest, context: Context): Promise<Response> {
  const answer = await onDesk(async (desk): Promise<Response> => {
    let accepted = false;
    const options = authOptions(desk, (await heldCookie(desk, "staff")) ? "staff" : "customer");
    options.events = {
      signOut() {
        accepted = true;
      },
    };
    const response = await NextAuth(request, context, options);
    if (accepted)
      for (const kind of ["staff", "customer"] as const) await signOutBrowser(desk, kind);
    return response;
  });
  return answer instanceof Response ? answer : respond(answer);
}

export async function GET(request: NextRequest, context: Context): Promise<Response> {
  const [action, providerId] = (await context.params).nextauth;
  if (action === "signout") return signOut(request, context);
  return NextAuth(
    request,
    context,
    authOptions(currentDesk(), providerId?.startsWith("customer-") ? "customer" : "staff"),
  );
}

/** next-auth would read a body of any size. */
export async function POST(request: NextRequest, context: Context): Promise<Response> {
  const body = await readBytes(request, MAX_FORM_BYTES);
  if (!body.ok) return respond(body);
  return GET(
    new NextRequest(request.url, {
      method: "POST",
      headers: request.headers,
      body: body.value.toString(),
    }),
    context,
  );
}
