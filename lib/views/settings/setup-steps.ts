import type { Desk } from "@/lib/desk/desk";
import { currentSettings, pricesOf } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { count } from "@/lib/domain/words";
import { policyIsChosen } from "@/lib/refunds/policy/confirm-policy";

/** `attention`: it is set up, but something keeps it from working. */
export interface StepState {
  status: "done" | "to_do" | "attention";
  summary: string;
}

export type SetupSteps = Record<
  "orders" | "policy" | "model" | "payouts" | "mail" | "chat",
  StepState
>;

const ORDERS_SAMPLED = 200;

const done = (summary: string): StepState => ({ status: "done", summary });
const toDo = (summary: string): StepState => ({ status: "to_do", summary });
const attention = (summary: string): StepState => ({ status: "attention", summary });

function modelStep({ model }: Desk, settings: Settings): StepState {
  if (settings.mode === "guided")
    return done("You chose guided mode: customers use a form, with no model.");
  if (!model) return toDo("No model is connected. Until one is, customers use a form.");
  if (!pricesOf(settings)) return attention(`${model.name} has no price, so it is not called.`);
  return settings.model.paused
    ? attention(`${model.name} is paused.`)
    : done(`${model.name} is configured and has a price.`);
}

function payoutsStep({ config, demo }: Desk, settings: Settings, providers: string[]): StepState {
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
  if (providers.length === 0)
    return toDo(
      "No Stripe key is set. You need one only for orders that were paid through Stripe.",
    );
  return done(
    "No Stripe key is set: staff pay each approved refund by hand, and record it under Payouts.",
  );
}

/** Links in mail, and the chat's script, lead to `PUBLIC_URL`. */
function ifReachable({ config }: Desk, summary: string): StepState {
  const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(config.PUBLIC_URL).hostname);
  return isLoopback
    ? attention(`${summary} But PUBLIC_URL is ${config.PUBLIC_URL}, which customers cannot reach.`)
    : done(summary);
}

async function mailStep(desk: Desk): Promise<StepState> {
  if (!desk.mail)
    return toDo(
      "No mail server is set, so customers get no sign-in links and no news of their refunds.",
    );
  const latest = await desk.db.mail.findFirst({ orderBy: { id: "desc" } });
  if (latest?.lastError && !latest.sentAt)
    return attention(`The latest mail was not sent: ${latest.lastError}`);
  return ifReachable(
    desk,
    latest?.sentAt ? "The mail server took the latest mail." : "A mail server is set.",
  );
}

/**
 * Each step's state, read from the desk itself. Nothing is ticked by hand but the keeping of the
 * default rules.
 */
export async function setupSteps(desk: Desk): Promise<SetupSteps> {
  const settings = await currentSettings(desk.db);
  const orders = await desk.db.order.findMany({
    select: { provider: true },
    orderBy: { id: "desc" },
    take: ORDERS_SAMPLED,
  });
  const providers = orders.map(({ provider }) => provider);
  const { origins } = settings.widget;
  const rules = count(settings.policy.rules.length, "rule");
  return {
    orders:
      orders.length === 0
        ? toDo("The desk has no orders, so it has nothing to refund.")
        : done(
            `The desk has ${count(orders.length, "order")}${orders.length === ORDERS_SAMPLED ? " or more" : ""}.`,
          ),
    policy: (await policyIsChosen(desk.db, settings))
      ? done(`Your policy has ${rules}.`)
      : toDo(
          `The desk is using its ${settings.policy.rules.length} default rules, which may not be yours.`,
        ),
    model: modelStep(desk, settings),
    payouts: payoutsStep(desk, settings, providers),
    mail: await mailStep(desk),
    chat:
      origins.length === 0
        ? toDo("No site may show the chat yet.")
        : ifReachable(desk, `The chat may be shown on ${origins.join(", ")}.`),
  };
}
