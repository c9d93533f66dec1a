import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { SaveAsScenario } from "@/components/runs/evals/save-as-scenario";
import { TraceView } from "@/components/runs/trace-view";
import { ButtonLink } from "@/components/ui/button";
import { hasRole } from "@/lib/domain/actor";
import { trace, traceQuery } from "@/lib/views/runs/trace";
import { type PageProps, pageId, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Trace" };

export default async function TracePage(props: PageProps): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("support");
  const { step } = traceQuery.safeParse(await pageQuery(props)).data ?? {};
  const found = await trace(desk.db, await pageId(props), { step }, desk.clock.now());
  if (!found.ok) notFound();
  const isManager = hasRole(staff, "manager");
  const actions = isManager && (
    <>
      <SaveAsScenario runId={await pageId(props)} />
      <ButtonLink href="/runs" prefetch={false}>
        All runs
      </ButtonLink>
    </>
  );
  return (
    <TraceView
      key={step}
      initial={found.value}
      step={step}
      isManager={isManager}
      actions={actions}
    />
  );
}
