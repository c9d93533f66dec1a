/** For every page on which a customer is signed in. */
export function scriptTag(deskUrl: string, tokenUrl = "/refund-desk-token"): string {
  return `<script src="${deskUrl}/widget.js" data-token-url="${tokenUrl}" async></script>`;
}

/** An example of the one route that the shop's server needs. */
export const TOKEN_ROUTE = `import { SignJWT } from "jose";

const secret = new TextEncoder().encode(process.env.REFUND_DESK_SECRET);

app.get("/refund-desk-token", async (request, response) => {
  // Only an address that this customer has proved to be theirs.
  const email = request.user?.verifiedEmail;
  if (!email) return response.sendStatus(401);
  const token = await new SignJWT({ email })
    .setProtectedHeader({ alg: "HS256" })
    .setExpirationTime("5m")
    .sign(secret);
  response.set("cache-control", "no-store").type("text").send(token);
});`;
