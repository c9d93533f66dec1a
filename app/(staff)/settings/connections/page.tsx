import { CreditCard, KeyRound, Mail, MailWarning, ShoppingBag, Webhook } from "lucide-react";
import type { ReactNode } from "react";
import { TestMail } from "@/components/settings/setup/step-buttons";
import { Signposts } from "@/components/shell/signposts";
import { Page } from "@/components/ui/page";
import { shopIsConnected } from "@/lib/desk/outbox/webhooks";
import { currentSettings } from "@/lib/desk/settings/read";
import { hasRole } from "@/lib/domain/actor";
import { hasMailToShow } from "@/lib/views/inbox/mail";
import { setupSteps } from "@/lib/views/settings/setup-steps";
import { shopStatus } from "@/lib/views/settings/shop-status";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Connections" };

const MAIL_SET_ASIDE = {
  name: "Mail set aside",
  icon: MailWarning,
  summary: "Holiday notices and lists that got no answer, and our mail that did not arrive.",
  href: "/mail",
};

export default async function ConnectionsPage(): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("manager");
  const { payouts, mail } = await setupSteps(desk);
  const shop = await shopStatus(desk);
  const setup = desk.demo ? undefined : "/setup";
  const webhooks = shopIsConnected(await currentSettings(desk.db))
    ? "Your systems are told of refunds, cancellations and moved bookings."
    : shop
      ? "No address is set, so no other system of yours is told of refunds."
      : "No address is set, so a cancellation or a moved booking becomes a task for staff.";
  return (
    <Page title="Connections" description="The systems that the desk works with.">
      <Signposts
        posts={[
          ...(shop
            ? [
                {
                  name: "Shopify",
                  icon: ShoppingBag,
                  summary: shop.summary,
                  href: "/settings/shopify",
                },
              ]
            : []),
          { name: "Payments", icon: CreditCard, summary: payouts.summary, href: setup },
          { name: "Mail", icon: Mail, summary: mail.summary, href: setup },
          ...((await hasMailToShow(desk.db)) ? [MAIL_SET_ASIDE] : []),
          {
            name: "Webhooks",
            icon: Webhook,
            summary: webhooks,
            href: hasRole(staff, "admin") ? "/settings/webhooks" : undefined,
          },
          {
            name: "API tokens",
            icon: KeyRound,
            summary: "For programs that send orders or read refunds.",
            href: "/settings/tokens",
          },
        ]}
      />
      {(desk.mail || desk.mailbox) && (
        <div className="flex flex-wrap gap-2">
          <TestMail />
        </div>
      )}
    </Page>
  );
}
