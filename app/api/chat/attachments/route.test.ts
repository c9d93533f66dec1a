import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { GET as staffPhoto } from "@/app/api/console/attachments/[id]/route";
import { issuePass } from "@/lib/access/sessions";
import { shareDesk } from "@/lib/desk/current";
import { MAX_PHOTO_BYTES, MAX_PHOTOS_PER_CONVERSATION } from "@/lib/domain/photo-limits";
import { callRoute } from "@/lib/testing/call-route";
import { SAMPLE_PHOTO } from "@/lib/testing/sample-photo";
import { addOrder } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { GET } from "./[id]/route";
import { POST } from "./route";

async function chat() {
  const desk = await testDesk();
  shareDesk(desk);
  const passOf = async (email: string) =>
    issuePass(desk, (await addOrder(desk, { customer: { email } })).customerId);
  const pass = await passOf("customer@example.com");
  const upload = (body: Buffer | string, query: Record<string, string> = {}) =>
    POST(
      new Request(
        `http://127.0.0.1/?${new URLSearchParams({ request_id: randomUUID(), ...query })}`,
        {
          method: "POST",
          body: body as BodyInit,
          headers: { "x-desk-pass": pass, "content-type": "image/jpeg" },
        },
      ),
      { params: Promise.resolve({}) },
    );
  return { desk, pass, passOf, upload };
}

test("a photo is stored once under its real type, and only its customer and staff can see it", async () => {
  const { desk, pass, passOf, upload } = await chat();
  for (const _attempt of [1, 2])
    expect((await upload(SAMPLE_PHOTO, { request_id: "same" })).status).toBe(200);
  const messages = await desk.db.message.findMany();
  expect(messages).toHaveLength(1);
  const id = messages[0]?.attachmentId ?? "";
  const see = (as: string) =>
    GET(new Request("http://127.0.0.1/", { headers: { "x-desk-pass": as } }), {
      params: Promise.resolve({ id }),
    });

  const own = await see(pass);
  expect(own.headers.get("content-type")).toBe("image/png");
  expect(Buffer.from(await own.arrayBuffer())).toEqual(SAMPLE_PHOTO);
  expect((await see(await passOf("other@example.com"))).status).toBe(404);
  expect((await see("not a pass")).status).toBe(401);
  expect((await callRoute(desk, staffPhoto, { as: desk.support, id })).status).toBe(200);
});

test("what only claims to be a photo, or is too large, is refused and leaves nothing", async () => {
  const { desk, upload } = await chat();
  for (const body of ['<svg xmlns="http://www.w3.org/2000/svg"/>', "%PDF-1.7\n", ""])
    expect((await upload(body)).status).toBe(422);
  expect((await upload(Buffer.concat([SAMPLE_PHOTO], MAX_PHOTO_BYTES + 1))).status).toBe(413);
  expect(await desk.db.conversation.count()).toBe(0);
});

test("a conversation fills up, and a customer who keeps uploading is slowed down", async () => {
  const { desk, upload } = await chat();
  const { conversationId } = await (await upload(SAMPLE_PHOTO)).json();
  const statuses = [];
  while (statuses.length < 30)
    statuses.push((await upload(SAMPLE_PHOTO, { conversation_id: conversationId })).status);
  expect([...new Set(statuses)]).toEqual([200, 409, 429]);
  expect(await desk.db.attachment.count()).toBe(MAX_PHOTOS_PER_CONVERSATION);
});

test("a photo that stops halfway is refused, and leaves nothing", async () => {
  const { desk, upload } = await chat();
  const answer = await upload(SAMPLE_PHOTO.subarray(0, -13));
  expect([answer.status, (await answer.json()).error.code]).toEqual([422, "not_a_photo"]);
  expect(await desk.db.attachment.count()).toBe(0);
});
