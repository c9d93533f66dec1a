import type { ReactNode } from "react";
import { SetupStep } from "@/components/settings/setup/setup-step";
import { ShopForm } from "@/components/settings/setup/shop-form";
import { Choose, TestMail } from "@/components/settings/setup/step-buttons";
import { ShopConnection } from "@/components/settings/shopify/connection";
import { StorefrontChat } from "@/components/settings/shopify/storefront-chat";
import { TestConnection } from "@/components/settings/test-connection";
import { ModelVariables, Variables } from "@/components/settings/variables";
import { ButtonLink } from "@/components/ui/button";
import { TextLink } from "@/components/ui/links";
import { Card, Page } from "@/components/ui/page";
import { setupSteps, shopAnswers } from "@/lib/views/settings/setup-steps";
import { shopStatus } from "@/lib/views/settings/shop-status";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Set-up" };

export default async function SetupPage(): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const steps = await setupSteps(desk);
  const shop = await shopStatus(desk);
  const states = Object.values(steps);
  const finished = states.filter(({ status }) => status === "done").length;
  return (
    <Page
      title="Set-up"
      description={`${finished} of ${states.length} steps are done. Staff can start and decide refunds as soon as the desk has orders. Customers need mail or the chat on your site to sign in.`}
    >
      <Card flush>
        <ol className="divide-y">
          <SetupStep title="Describe your shop" state={steps.shop}>
            <ShopForm {...(await shopAnswers(desk))} />
          </SetupStep>
          <SetupStep
            title="Bring in your orders"
            state={steps.orders}
            actions={
              shop ? (
                <ButtonLink href="/settings/shopify">Shopify settings</ButtonLink>
              ) : (
                <ButtonLink href="/imports">Import orders</ButtonLink>
              )
            }
          >
            {shop ? (
              <ShopConnection status={{ ...shop, shortfalls: [] }} />
            ) : (
              <p>
                Upload Shopify's orders export, or any other CSV, Excel or JSON file. To keep them
                current, have your system send each change to{" "}
                <code>PUT /api/v1/orders/&#123;id&#125;</code> with an{" "}
                <TextLink href="/settings/tokens">API token</TextLink>. A Shopify store can send
                them by itself: set <code>SHOPIFY_SHOP</code> and its app's keys, and restart the
                desk.
              </p>
            )}
          </SetupStep>
          <SetupStep
            title="Make the policy yours"
            state={steps.policy}
            actions={
              <>
                <ButtonLink href="/settings/policy">Read the rules</ButtonLink>
                {steps.policy.status !== "done" && (
                  <Choose choice="policy">Keep the default rules</Choose>
                )}
              </>
            }
          >
            <p>
              Check each rule's percent and window. Then say{" "}
              <TextLink href="/settings/approval">how much support may approve</TextLink>: in a
              currency with no limit, every refund needs a manager.
            </p>
          </SetupStep>
          <SetupStep
            title="Connect a model"
            state={steps.model}
            actions={<ButtonLink href="/settings/model">Assistant settings</ButtonLink>}
          >
            {!desk.model && <ModelVariables />}
            <p>
              Under Settings, Assistant, give its prices or mark it as free. Then test the
              connection. To do without one, choose guided mode there.
            </p>
            {desk.model && <TestConnection of="model" />}
          </SetupStep>
          <SetupStep
            title="Choose how refunds are paid"
            state={steps.payouts}
            actions={<ButtonLink href="/payouts">Payouts</ButtonLink>}
          >
            <p>
              Staff can pay by hand and record a reference, which needs no set-up. For Stripe, add a
              webhook endpoint there for{" "}
              <code className="break-all">{desk.config.PUBLIC_URL}/api/webhooks/stripe</code> with
              the events refund.created, refund.updated, refund.failed, charge.refunded,
              charge.dispute.created and charge.dispute.closed. Then set these, and restart the
              desk:
            </p>
            <Variables lines={["STRIPE_SECRET_KEY=sk_test_…", "STRIPE_WEBHOOK_SECRET=whsec_…"]} />
            <p>
              Each such order must name stripe as its payment provider, with its payment intent or
              charge. A live key also needs a PostgreSQL server in <code>DATABASE_URL</code>.
            </p>
          </SetupStep>
          <SetupStep
            title="Send mail"
            state={steps.mail}
            actions={(desk.mail || desk.mailbox) && <TestMail />}
          >
            <p>
              {desk.mail
                ? "Mail uses these variables."
                : "Set these, restart the desk, and send a test."}{" "}
              Links in mail lead to PUBLIC_URL.
            </p>
            <Variables
              lines={[
                "SMTP_URL=smtp://user:password@mail.example.com:587",
                "MAIL_FROM=refunds@example.com",
                "PUBLIC_URL=https://refunds.example.com",
              ]}
            />
            <p>
              To let customers write by mail too, name the mailbox that MAIL_FROM delivers to. The
              test then tries it as well. Mail that it holds already is never answered.
            </p>
            <Variables lines={["IMAP_URL=imaps://user:password@mail.example.com/INBOX"]} />
          </SetupStep>
          <SetupStep
            title="Put the chat on your site"
            state={steps.chat}
            actions={
              <>
                <ButtonLink href="/settings/chat">Shop settings</ButtonLink>
                {shop && steps.chat.status === "to_do" && (
                  <Choose choice="chat_snippet">I have pasted it</Choose>
                )}
                {steps.chat.status === "to_do" && (
                  <Choose choice="chat_link">We only link to the chat</Choose>
                )}
              </>
            }
          >
            {shop ? (
              <StorefrontChat deskUrl={desk.config.PUBLIC_URL} />
            ) : (
              <p>
                Under Settings, Shop, an admin lists your site's address. Then copy the script tag
                into your pages, and have your server sign each customer's identity as shown there.
                Or just link to <code className="break-all">{desk.config.PUBLIC_URL}/chat</code>,
                where customers sign in by mail.
              </p>
            )}
          </SetupStep>
        </ol>
      </Card>
    </Page>
  );
}
