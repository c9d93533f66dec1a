import type { ReactNode } from "react";
import { DashboardView } from "@/components/reports/dashboard-view";
import { ButtonLink } from "@/components/ui/button";
import { FilterForm, PeriodFields, readFilters } from "@/components/ui/filter-form";
import { Page } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { currentSettings } from "@/lib/desk/settings/read";
import { address } from "@/lib/domain/address";
import { dayIn } from "@/lib/domain/days";
import { daysEnding, displayPeriod } from "@/lib/domain/period";
import { mapResult } from "@/lib/domain/result";
import { periodQuery } from "@/lib/domain/timeline";
import { dashboard, dashboardPeriod } from "@/lib/views/reports/dashboard";
import { ownerFigures } from "@/lib/views/reports/owner-figures";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Reports" };

const PRESET_DAYS = [1, 7, 30, 90];

export default async function DashboardPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const now = desk.clock.now();
  const zone = (await currentSettings(desk.db)).shop.time_zone;
  const filters = await pageQuery(props);
  const period = mapResult(readFilters(periodQuery, filters), (asked) =>
    dashboardPeriod(asked, now, zone),
  );
  const { from, to } = period.ok ? period.value : filters;
  const presets = PRESET_DAYS.map((days) => {
    const preset = daysEnding(dayIn(now, zone), days);
    const current = preset.from === from && preset.to === to;
    return (
      <ButtonLink
        key={days}
        href={address("/dashboard", { ...preset })}
        prefetch={false}
        variant={current ? "plain" : "quiet"}
        aria-current={current}
      >
        {days === 1 ? "Today" : `${days} days`}
      </ButtonLink>
    );
  });
  return (
    <Page
      title="Reports"
      description={
        period.ok &&
        `${displayPeriod(period.value)}. Each figure opens the rows behind it.${zone === "UTC" ? "" : ` Days are those of ${zone}; runs, costs and decisions count by UTC days.`}`
      }
    >
      <div className="flex flex-wrap items-end justify-between gap-2">
        <nav aria-label="Periods" className="flex gap-1">
          {presets}
        </nav>
        <FilterForm path="/dashboard" filters={filters}>
          <PeriodFields from={from} to={to} zone={null} />
        </FilterForm>
      </div>
      {period.ok ? (
        <DashboardView
          {...(await dashboard(desk.db, period.value, now))}
          owner={await ownerFigures(desk.db, period.value)}
        />
      ) : (
        <Notice tone="bad">{period.message}</Notice>
      )}
    </Page>
  );
}
