import type { ReactNode } from "react";
import { ResultList } from "@/components/runs/evals/result-list";
import { ScenarioList } from "@/components/runs/evals/scenario-list";
import { UploadResult } from "@/components/runs/evals/upload-result";
import { CopyField } from "@/components/ui/copy-field";
import { Card, Page } from "@/components/ui/page";
import { listResults, listScenarios } from "@/lib/views/runs/evals";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Evals" };

export default async function EvalsPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const { cursor } = await pageQuery(props);
  return (
    <Page
      title="Evals"
      description="Before you change a model or a rule, replay known cases against it and see what breaks."
    >
      <ResultList page={await listResults(desk.db, { limit: 20, cursor })} cursor={cursor} />
      <ScenarioList scenarios={await listScenarios(desk.db)} />
      <Card
        title="Run an eval"
        description="It calls your model, and uses a throwaway database. No customer, payment or mail is touched."
      >
        <CopyField
          label="Command"
          value="refund-desk eval --input-price 0.40 --output-price 1.60 --max-cost 1.00 --out result.json"
        />
        <p className="text-muted">
          Give your model's own prices, for a million tokens. Name a downloaded file to run your
          saved scenarios in place of those that come with the desk. Then upload the result here.
        </p>
        <UploadResult />
      </Card>
    </Page>
  );
}
