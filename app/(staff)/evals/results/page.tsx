import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { Figures } from "@/components/runs/evals/figures";
import { ScenarioOutcomes } from "@/components/runs/evals/scenario-outcomes";
import { ButtonLink } from "@/components/ui/button";
import { Page } from "@/components/ui/page";
import { findResult } from "@/lib/views/runs/evals";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Eval results" };

export default async function ResultsPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const query = await pageQuery(props);
  const after = (await findResult(desk.db, query.after ?? "")) ?? notFound();
  const before = query.before ? ((await findResult(desk.db, query.before)) ?? notFound()) : null;
  return (
    <Page
      title={before ? "Two results compared" : "Eval result"}
      actions={<ButtonLink href="/evals">All evals</ButtonLink>}
    >
      <Figures before={before?.summary} after={after.summary} />
      <ScenarioOutcomes before={before?.trials} after={after.trials} />
    </Page>
  );
}
