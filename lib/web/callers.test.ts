import { decode, encode } from "next-auth/jwt";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import {
  customerOfSession,
  endSession,
  issuePass,
  type SessionKind,
  sealSession,
  sessionCookie,
  staffOfSession,
} from "@/lib/access/sessions";
import { shareDesk } from "@/lib/desk/current";
import { ok } from "@/lib/domain/result";
import { addOrder } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { customerAction, staffAction } from "./actions";
import { authOptions } from "./auth-options";
import { signOutBrowser } from "./callers";
import { customerRoute, staffRoute } from "./routes";

const browser = vi.hoisted(() => ({
  jar: new Map<string, { value: string }>(),
  headers: new Headers(),
}));

// These exist only inside a request that Next serves.
vi.mock("next/headers", () => ({
  headers: async () => browser.headers,
  cookies: async () => ({
    get: (name: string) => browser.jar.get(name),
    set: (cookie: { name: string; value: string }) => browser.jar.set(cookie.name, cookie),
  }),
}));

async function twoPeople(kind: SessionKind) {
  const desk = await testDesk();
  shareDesk(desk);
  browser.headers = new Headers();
  const customer = async (email: string) =>
    (await addOrder(desk, { customer: { email } })).customerId;
  const [first, second] =
    kind === "staff"
      ? [desk.support.id, desk.admin.id]
      : [await customer("first@example.com"), await customer("second@example.com")];
  const signIn = async (id: string) => {
    const value = await sealSession(desk, { kind, id, version: 1 });
    browser.jar.set(sessionCookie(desk, kind).name, { value });
    return value;
  };
  const holder = async (token: string) =>
    (await (kind === "staff" ? staffOfSession : customerOfSession)(desk, token))?.id;
  return { desk, first, second, signIn, holder };
}

const KINDS = ["staff", "customer"] as const;

test.each(KINDS)(
  "a %s cookie and its renewals are dead after sign-out, and another device goes on",
  async (kind) => {
    const { desk, first, signIn, holder } = await twoPeople(kind);
    const { secret } = desk;
    const renew = async (cookie: string) => {
      const token = await authOptions(desk, kind).callbacks?.jwt?.({
        token: await decode({ token: cookie, secret }),
      } as never);
      return encode({ token, secret });
    };
    const otherDevice = await signIn(first);
    const cookie = await signIn(first);
    const renewed = await renew(await renew(cookie));
    expect([await holder(cookie), await holder(renewed)]).toEqual([first, first]);

    await signOutBrowser(desk, kind);
    expect([await holder(cookie), await holder(renewed), await holder(otherDevice)]).toEqual([
      undefined,
      undefined,
      first,
    ]);
    await expect(renew(cookie)).rejects.toThrow("signed out");
  },
);

test.each(KINDS)("a %s page acts and reads only as the person whom it shows", async (kind) => {
  const { first, second, signIn } = await twoPeople(kind);
  const work = vi.fn(async () => ok(null));
  const action =
    kind === "staff" ? staffAction("support", z.null(), work) : customerAction(z.null(), work);
  const route = kind === "staff" ? staffRoute("support", work) : customerRoute(work);
  const read = async () =>
    (await route(new Request("http://127.0.0.1/"), { params: Promise.resolve({}) })).status;
  browser.headers.set("x-desk-shown", first);

  await signIn(second);
  expect([await action(null), await read()]).toMatchObject([{ kind: "unauthenticated" }, 401]);
  expect(work).not.toHaveBeenCalled();
  await signIn(first);
  expect([await action(null), await read()]).toMatchObject([{ ok: true }, 200]);
});

test("a widget's passes all end when it signs out, or when another customer takes its place", async () => {
  const { desk, first, second, holder } = await twoPeople("customer");
  const elsewhere = await issuePass(desk, first);
  const pass = await issuePass(desk, first);
  const renewed = await issuePass(desk, first, pass);
  expect(await holder(pass)).toBe(first);

  const next = await issuePass(desk, second, renewed);
  expect(await Promise.all([pass, renewed, elsewhere, next].map(holder))).toEqual([
    undefined,
    undefined,
    first,
    second,
  ]);
  await endSession(desk, next);
  expect(await holder(next)).toBeUndefined();
});

test("signed out, a link leads a person to sign-in and back, and a program gets its 401", async () => {
  await twoPeople("staff");
  browser.jar.clear();
  const route = staffRoute("admin", async () => ok(null));
  const follow = (headers: Record<string, string>) =>
    route(new Request("http://127.0.0.1/api/v1/backup", { method: "POST", headers }), {
      params: Promise.resolve({}),
    });
  const accept = "text/html,*/*;q=0.8";
  const person = await follow({ accept, referer: "http://127.0.0.1/audit?q=x" });
  expect([person.status, person.headers.get("location")]).toEqual([
    303,
    "/sign-in?next=%2Faudit%3Fq%3Dx",
  ]);
  expect((await follow({ accept: "*/*" })).status).toBe(401);
  expect((await follow({ accept, authorization: "Bearer wrong" })).status).toBe(401);
});
