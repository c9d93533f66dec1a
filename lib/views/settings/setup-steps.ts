import type { Desk } from "@/lib/desk/desk";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { currentSettings, pricesOf } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { count } from "@/lib/domain/words";
import {
  businessOf,
  isChosen,
  policyIsChosen,
  policyIsInUse,
} from "@/lib/operations/setup/choices";
import { type LastTest, lastTest } from "@/lib/operations/setup/service-tests";
import { mailboxState } from "./mail-status";
import { type ShopStatus, shopStatus } from "./shop-status";

/** `attention`: it is set up, but something keeps it from working. */
export interface StepState {
  status: "done" | "to_do" | "attention";
  summary: string;
}

export type SetupSteps = Record<
  "shop" | "orders" | "policy" | "model" | "payouts" | "mail" | "chat",
  StepState
>;

/** What the shop's form starts from. A text is empty until its question has been answered. */
export interface ShopAnswers {
  version: number;
  name: string;
  business: string;
  policyInUse: boolean;
  /** False is offered first, unless the desk has been set up or its assistant is in use. */
  ownWords: boolean;
}

const ORDERS_SAMPLED = 200;
const LATEST_SAMPLED = 20;

const done = (summary: string): StepState => ({ status: "done", summary });
const toDo = (summary: string): StepState => ({ status: "to_do", summary });
const attention = (summary: string): StepState => ({ status: "attention", summary });

/** Real use outweighs a test that came before it. */
function isAfter(test: LastTest | null, usedAt: Date): boolean {
  return !test || usedAt > test.at;
}

async function modelStep(desk: Desk, settings: Settings): Promise<StepState> {
  if (settings.mode === "guided")
    return done("You chose guided mode: customers use a form, with no model.");
  if (!desk.model) return toDo("No model is connected. Until one is, customers use a form.");
  const { name } = desk.model;
  if (!pricesOf(settings)) return attention(`${name} has no price, so it is not called.`);
  if (settings.model.paused) return attention(`${name} is paused.`);
  const test = await lastTest(desk, settings, "model");
  const runs = await desk.db.run.findMany({
    select: { model: true, modelCalls: true, stopReason: true, createdAt: true },
    orderBy: { id: "desc" },
    take: LATEST_SAMPLED,
  });
  const run = runs.find(
    ({ model, modelCalls, stopReason }) =>
      model === name &&
      modelCalls > 0 &&
      (stopReason === "completed" || stopReason === "model_error"),
  );
  if (run && isAfter(test, run.createdAt)) {
    return run.stopReason === "completed"
      ? done(`${name} answered the last time it was asked.`)
      : attention(`${name} failed the last time it was asked. Test the connection.`);
  }
  if (test?.outcome === "failed") return attention(`${name} failed its connection test.`);
  return test?.outcome === "passed"
    ? done(`${name} passed its connection test.`)
    : toDo(`${name} has not been tested with these settings.`);
}

function payoutsStep(
  { config, demo, shop }: Desk,
  settings: Settings,
  providers: string[],
): StepState {
  if (settings.payouts.paused) return attention("Payouts are paused.");
  if (demo) return done("The demo makes demo payments: no money moves.");
  if (config.STRIPE_SECRET_KEY) {
    const key = config.STRIPE_SECRET_KEY.includes("_live_")
      ? "A live Stripe key is set"
      : "A Stripe test key is set, so no real money moves";
    return config.STRIPE_WEBHOOK_SECRET
      ? done(`${key}.`)
      : attention(`${key}. STRIPE_WEBHOOK_SECRET is missing.`);
  }
  if (providers.includes("stripe"))
    return attention("Some orders were paid through Stripe, and no Stripe key is set.");
  if (shop)
    return done(
      `Refunds go through ${shop.label}. Staff pay by hand those of orders paid in cash or by transfer.`,
    );
  if (providers.length === 0)
    return toDo(
      "No Stripe key is set. You need one only for orders that were paid through Stripe.",
    );
  return done(
    "No Stripe key is set: staff pay each approved refund by hand, and record it under Payouts.",
  );
}

function connectedOrdersStep({ state, summary, shortfalls }: ShopStatus): StepState {
  const text = [summary, ...shortfalls].join(" ");
  if (state === "first_sync") return toDo(text);
  return state === "broken" ? attention(text) : done(text);
}

function ordersStep(sampled: number): StepState {
  if (sampled === 0) return toDo("The desk has no orders, so it has nothing to refund.");
  return done(
    `The desk has ${count(sampled, "order")}${sampled === ORDERS_SAMPLED ? " or more" : ""}.`,
  );
}

/** Links in mail, and the chat's script, lead to `PUBLIC_URL`. */
function ifReachable({ config }: Desk, summary: string): StepState {
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(config.PUBLIC_URL).hostname);
  return isLoopback
    ? attention(`${summary} But PUBLIC_URL is ${config.PUBLIC_URL}, which customers cannot reach.`)
    : done(summary);
}

async function sendingStep(desk: Desk, settings: Settings): Promise<StepState> {
  if (!desk.mail)
    return toDo(
      "No mail server is set, so customers get no sign-in links and no news of their refunds.",
    );
  const test = await lastTest(desk, settings, "mail");
  const mails = await desk.db.mail.findMany({
    select: { createdAt: true, sentAt: true, lastError: true },
    orderBy: { id: "desc" },
    take: LATEST_SAMPLED,
  });
  const tried = mails.find(({ sentAt, lastError }) => sentAt || lastError);
  if (tried && isAfter(test, tried.sentAt ?? tried.createdAt)) {
    return tried.sentAt
      ? ifReachable(desk, "The mail server took the latest mail.")
      : attention(`The latest mail was not sent: ${tried.lastError}`);
  }
  if (test?.outcome === "failed")
    return attention(desk.mailbox ? "The last test failed." : "The test mail was not sent.");
  return test?.outcome === "passed"
    ? ifReachable(desk, "The mail server took a test mail.")
    : toDo("A mail server is set, and has not been tested.");
}

async function mailStep(desk: Desk, sending: StepState): Promise<StepState> {
  const mailbox = await mailboxState(desk);
  if (!mailbox) return sending;
  const status = mailbox.isRead && desk.mail ? sending.status : "attention";
  return { status, summary: `${sending.summary} ${mailbox.summary}` };
}

async function chatStep(desk: Desk, { widget }: Settings, mail: StepState): Promise<StepState> {
  if (widget.origins.length > 0)
    return ifReachable(desk, `The chat may be shown on ${widget.origins.join(", ")}.`);
  if (desk.shop && (await isChosen(desk.db, "chat_snippet")))
    return ifReachable(desk, "You have pasted the chat's snippet into your theme.");
  if (!(await isChosen(desk.db, "chat_link")))
    return toDo("Show the chat on your site, or link to it.");
  const linked = `You link to ${desk.config.PUBLIC_URL}/chat, where customers sign in by mail.`;
  return mail.status === "done" ? done(linked) : attention(`${linked} Finish “Send mail” first.`);
}

/**
 * Each step's state, read from the desk itself. Nothing is ticked by hand but the keeping of the
 * default rules, and the choice of a link to the chat.
 */
export async function setupSteps(desk: Desk): Promise<SetupSteps> {
  const settings = await currentSettings(desk.db);
  const orders = await desk.db.order.findMany({
    select: { provider: true },
    orderBy: { id: "desc" },
    take: ORDERS_SAMPLED,
  });
  const providers = orders.map(({ provider }) => provider);
  const shop = await shopStatus(desk);
  const sending = await sendingStep(desk, settings);
  const rules = count(settings.policy.rules.length, "rule");
  return {
    shop:
      settings.shop.name === DEFAULT_SETTINGS.shop.name
        ? toDo(`Your shop has no name yet, so customers see “${settings.shop.name}”.`)
        : done(`Customers see “${settings.shop.name}”.`),
    orders: shop ? connectedOrdersStep(shop) : ordersStep(orders.length),
    policy: (await policyIsChosen(desk.db, settings))
      ? done(`Your policy has ${rules}.`)
      : toDo(
          `The desk is using its ${settings.policy.rules.length} default rules, which may not be yours.`,
        ),
    model: await modelStep(desk, settings),
    payouts: payoutsStep(desk, settings, providers),
    mail: await mailStep(desk, sending),
    chat: await chatStep(desk, settings, sending),
  };
}

/** Every page of a manager's asks. A desk works without a model, mail or a provider. */
export async function lacksNeededSteps({ db, shop }: Desk, settings: Settings): Promise<boolean> {
  if (settings.shop.name === DEFAULT_SETTINGS.shop.name) return true;
  const hasOrders = shop
    ? (await db.shopSync.findUnique({ where: { address: shop.address } }))?.caughtUpAt
    : await db.order.findFirst({ select: { id: true } });
  return !hasOrders || !(await policyIsChosen(db, settings));
}

export async function shopAnswers({ db }: Desk): Promise<ShopAnswers> {
  const settings = await currentSettings(db);
  const name = settings.shop.name === DEFAULT_SETTINGS.shop.name ? "" : settings.shop.name;
  const policyInUse = await policyIsInUse(db, settings);
  const business = businessOf(settings) ?? (policyInUse || name ? "other" : "");
  const runs = await db.run.findMany({
    select: { model: true, scripted: true },
    orderBy: { id: "desc" },
    take: LATEST_SAMPLED,
  });
  const isInUse = name !== "" || runs.some(({ model, scripted }) => model !== null && !scripted);
  const ownWords = isInUse && settings.model.own_words;
  return { version: settings.version, name, business, policyInUse, ownWords };
}
