import { BookCheck, PackageOpen, UserCheck } from "lucide-react";
import type { ReactNode } from "react";
import { RightsForm } from "@/components/settings/policy/rights-form";
import { RuleList } from "@/components/settings/policy/rule-list";
import { Signposts } from "@/components/shell/signposts";
import { Card, Page } from "@/components/ui/page";
import { languages } from "@/lib/desk/languages";
import { shownSettings } from "@/lib/desk/settings/read";
import { standingReasons } from "@/lib/views/settings/standing-approvals";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Policy" };

export default async function PolicyPage(): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const settings = await shownSettings(desk.db);
  const { policy, version } = settings;
  return (
    <Page
      title="Policy"
      description="The desk works out each refund from these rules and the order's records. The model never sets an amount. A change is replayed over past requests before you save it."
    >
      <Signposts
        sideBySide
        posts={[
          {
            name: "Approval limits",
            icon: UserCheck,
            href: "/settings/approval",
            summary: "What support may approve, and when two people must.",
          },
          {
            name: "Returns",
            icon: PackageOpen,
            href: "/settings/returns",
            summary: "Where goods go, by when, and what you offer in place of money.",
          },
          {
            name: "Standing approvals",
            icon: BookCheck,
            href: "/approvals",
            summary: "How each rule has been decided, and which approve themselves.",
          },
        ]}
      />
      <RuleList
        policy={{
          rules: policy.rules,
          version,
          standing: await standingReasons(desk.db),
          languages: languages(),
        }}
      />
      <Card
        title="Right of withdrawal"
        description="Orders to these countries get all their money back until 14 days after delivery, whatever the rules above say. The desk helps with this duty; it is not legal advice."
      >
        <RightsForm settings={settings} link={`${desk.config.PUBLIC_URL}/withdraw`} />
      </Card>
    </Page>
  );
}
