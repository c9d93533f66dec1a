import { expect, test } from "vitest";
import { testDesk } from "@/lib/testing/test-desk";
import { replaceSigningSecret, signingSecret } from "./signing-secrets";

// What release 11f21dc derives from this desk's secret, before and after one replacement.
const WIDGET = [
  "06cfcfbfc8033f6bf319bd399d6a0845ef71b33f102b5c9e1b728db381c4dc4f",
  "1e85e12371f1317b4756a3cf1603eafaae09378ab8e4bf9baf23c06c8ec7c9cb",
];
const WEBHOOK = [
  "whsec_Pv3pp5NV9Un0TFnwl0XEuJ46H960b7Tip7SR6we2spg=",
  "whsec_7zdVJ2esUcTIJfcfxgY6nMWuvxFspi6y91cA8Y3kdNA=",
];

test("the secrets that shops hold keep their values, and replacing one leaves the other", async () => {
  const desk = { ...(await testDesk()), secret: "a sample secret" };
  const both = async () => [
    await signingSecret(desk, "widget"),
    await signingSecret(desk, "webhook"),
  ];
  expect(await both()).toEqual([WIDGET[0], WEBHOOK[0]]);
  await replaceSigningSecret(desk, desk.admin, "widget");
  // Tests share a database, whose sequences go on counting.
  await desk.db.widgetRotation.updateMany({ data: { generation: 1 } });
  expect(await both()).toEqual([WIDGET[1], WEBHOOK[0]]);
  await replaceSigningSecret(desk, desk.admin, "webhook");
  await desk.db.webhookRotation.updateMany({ data: { generation: 1 } });
  expect(await both()).toEqual([WIDGET[1], WEBHOOK[1]]);
  expect(
    await desk.db.auditEntry.findMany({
      where: { action: { endsWith: "replaced" } },
      orderBy: { seq: "asc" },
    }),
  ).toMatchObject([
    { action: "widget.secret_replaced", subjectId: "widget" },
    { action: "webhook.secret_replaced", subjectId: "webhooks" },
  ]);
});
