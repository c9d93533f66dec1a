import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { PlayButton } from "@/components/demo/play-button";
import { ScriptedBadge } from "@/components/ui/badge";
import { Card, Page } from "@/components/ui/page";
import { GUARD_SCENES, type GuardName } from "@/lib/evals/demo/guard-scenes";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Watch the guards work" };

export default async function GuardsPage(): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  if (!desk.demo) notFound();
  return (
    <Page
      title="Watch the guards work"
      description="A scripted model misbehaves on a new sample order, through the real loop, tools and database. Then its trace opens. Its token counts and prices are made up."
    >
      <div className="grid gap-4 md:grid-cols-2">
        {Object.entries(GUARD_SCENES).map(([name, { title, story, guard }]) => (
          <Card key={name} title={title} actions={<ScriptedBadge />}>
            <p>{story}</p>
            <p className="text-muted">{guard}</p>
            <PlayButton name={name as GuardName} title={title} />
          </Card>
        ))}
      </div>
    </Page>
  );
}
