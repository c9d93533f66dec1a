import { BookOpen, Gauge } from "lucide-react";
import type { ReactNode } from "react";
import { SettingsForm } from "@/components/settings/form/settings-form";
import { MODEL_FIELDS } from "@/components/settings/model-fields";
import { TestConnection } from "@/components/settings/test-connection";
import { ModelVariables } from "@/components/settings/variables";
import { Signposts } from "@/components/shell/signposts";
import { Badge, ScriptedBadge } from "@/components/ui/badge";
import { Card, Page } from "@/components/ui/page";
import { whyNoModel } from "@/lib/agent/availability";
import { limitWarning } from "@/lib/agent/limit-warning";
import { shownSettings } from "@/lib/desk/settings/read";
import { modelServer } from "@/lib/views/settings/model-server";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Assistant" };

export default async function ModelPage(): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const settings = await shownSettings(desk.db);
  const server = modelServer(desk);
  const unused = whyNoModel(desk, settings);
  return (
    <Page
      title="Assistant"
      description="The model talks with customers and asks for refunds. It cannot approve or pay one."
    >
      <Card
        title="Server"
        description={unused && `Customers get the form, because ${unused}.`}
        actions={unused ? <Badge tone="warn">Not in use</Badge> : <Badge tone="good">In use</Badge>}
      >
        {server ? (
          <>
            <dl className="grid grid-cols-[5rem_minmax(0,1fr)] gap-y-1">
              <dt className="text-muted">Model</dt>
              <dd>
                {server.model} {server.scripted && <ScriptedBadge />}
              </dd>
              <dt className="text-muted">Address</dt>
              <dd>{server.address}</dd>
              <dt className="text-muted">API</dt>
              <dd>{server.api}</dd>
              <dt className="text-muted">Key</dt>
              <dd>{server.hasKey ? "Set, and never shown" : "None"}</dd>
            </dl>
            <p className="text-muted text-xs">
              To change these, set OPENAI_MODEL, OPENAI_BASE_URL, OPENAI_API and OPENAI_API_KEY, and
              restart the desk.
            </p>
            <TestConnection of="model" />
          </>
        ) : (
          <ModelVariables />
        )}
      </Card>
      <Signposts
        sideBySide
        posts={[
          {
            name: "Limits",
            icon: Gauge,
            href: "/settings/limits",
            summary: "The most that one run, one customer and one day may cost.",
          },
          {
            name: "Help pages",
            icon: BookOpen,
            href: "/settings/help",
            summary: "What the assistant may tell customers about your shop.",
          },
        ]}
      />
      <SettingsForm settings={settings} groups={MODEL_FIELDS} warning={limitWarning(settings)} />
    </Page>
  );
}
