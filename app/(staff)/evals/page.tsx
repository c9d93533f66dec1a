import type { ReactNode } from "react";
import { ResultList } from "@/components/runs/evals/result-list";
import { ScenarioList } from "@/components/runs/evals/scenario-list";
import { UploadResult } from "@/components/runs/evals/upload-result";
import { CopyField } from "@/components/ui/copy-field";
import { Card, Page } from "@/components/ui/page";
import { currentSettings, pricesOf } from "@/lib/desk/settings/read";
import { evalCommand } from "@/lib/evals/eval-command";
import { listResults, listScenarios } from "@/lib/views/runs/evals";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Evals" };

export default async function EvalsPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const { cursor } = await pageQuery(props);
  const settings = await currentSettings(desk.db);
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
        <CopyField label="Command" value={evalCommand(settings)} />
        <p className="text-muted">
          It holds this desk's rules and limits as they are now. Run it on the desk's machine, with
          OPENAI_MODEL and the other OPENAI_ variables set for the model to try.
          {!pricesOf(settings) && " Its prices are samples: give your model's own."} Add the name of
          a downloaded file to run your saved scenarios in place of those that come with the desk,
          which expect the built-in rules. Then upload result.json here.
        </p>
        <UploadResult />
      </Card>
    </Page>
  );
}
