import Link from "next/link";
import type { ReactNode } from "react";
import { signOut } from "@/app/sign-in/sign-out";
import { type Banner, Banners } from "@/components/shell/banners";
import { ConsoleChanges } from "@/components/shell/console-changes";
import { Nav, SectionTabs } from "@/components/shell/nav";
import { SetupBanner } from "@/components/shell/setup-banner";
import { Button } from "@/components/ui/button";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings, pricesOf } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { hasRole } from "@/lib/domain/actor";
import { lacksNeededSteps } from "@/lib/views/settings/setup-steps";
import { requireStaff } from "@/lib/web/pages";

function bannersFor(desk: Desk, settings: Settings): Banner[] {
  const model = { href: "/settings/model", name: "Model settings" };
  const wanted = desk.model !== null && settings.mode !== "guided";
  return [
    wanted &&
      !pricesOf(settings) && {
        text: "The model has no price, so it is not called. Give its prices, or mark it as free.",
        fix: model,
      },
    wanted &&
      settings.model.paused && {
        text: "The model is paused. Customers get the form, and their messages come to staff.",
        fix: model,
      },
    settings.payouts.paused && {
      text: "Payouts are paused. Approved refunds wait.",
      fix: { href: "/payouts", name: "Payouts" },
    },
  ].filter((banner) => banner !== false);
}

export default async function ConsoleLayout({
  children,
}: {
  children: ReactNode;
}): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("support");
  const settings = await currentSettings(desk.db);
  const banners = bannersFor(desk, settings).map((banner) =>
    hasRole(staff, "manager") ? banner : { text: banner.text },
  );
  const viewer = {
    role: staff.role,
    has: { evals: desk.demo || desk.model !== null, setup: !desk.demo },
  };
  const isUnfinished =
    !desk.demo && hasRole(staff, "manager") && (await lacksNeededSteps(desk, settings));
  return (
    <div className="flex min-h-0 flex-1 flex-col md:flex-row">
      <ConsoleChanges staff={staff} />
      <header className="flex shrink-0 flex-wrap items-center justify-between gap-2 border-b bg-surface p-2 md:w-44 md:flex-col md:flex-nowrap md:items-stretch md:border-r md:border-b-0">
        <a href="#content" className="sr-only focus:not-sr-only">
          Skip to the content
        </a>
        <Link href="/" prefetch={false} className="truncate px-2 py-1 font-semibold">
          Refund Desk
        </Link>
        <Nav viewer={viewer} />
        <form
          action={signOut.bind(null, "staff")}
          className="flex min-w-0 items-center gap-1 md:flex-col md:items-start"
        >
          <p
            className="max-w-40 truncate px-2 text-muted text-xs"
            title={`${staff.email} (${staff.role})`}
          >
            {staff.name}
          </p>
          <Button type="submit" variant="quiet" size="small">
            Sign out
          </Button>
        </form>
      </header>
      <main id="content" className="relative flex min-h-0 min-w-0 flex-1 flex-col overflow-y-auto">
        <Banners banners={banners} />
        {isUnfinished && <SetupBanner />}
        <SectionTabs viewer={viewer} />
        {children}
      </main>
    </div>
  );
}
