import { storefrontIdentity } from "@/lib/support/widget/storefront";
import { openRoute } from "@/lib/web/routes";

const HEADERS = { "content-type": "text/plain; charset=utf-8", "cache-control": "no-store" };

export const GET = openRoute(async ({ desk, request }) => {
  const token = await storefrontIdentity(desk, new URL(request.url).searchParams);
  return token.ok ? new Response(token.value, { headers: HEADERS }) : token;
});
