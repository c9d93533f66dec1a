import { BookCheck, UserCheck } from "lucide-react";
import type { ReactNode } from "react";
import { RuleList } from "@/components/settings/policy/rule-list";
import { Signposts } from "@/components/shell/signposts";
import { Page } from "@/components/ui/page";
import { currentSettings } from "@/lib/desk/settings/read";
import { standingReasons } from "@/lib/views/settings/standing-approvals";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Policy" };

export default async function PolicyPage(): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const { policy, version } = await currentSettings(desk.db);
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
            name: "Standing approvals",
            icon: BookCheck,
            href: "/approvals",
            summary: "How each rule has been decided, and which approve themselves.",
          },
        ]}
      />
      <RuleList
        policy={{ rules: policy.rules, version, standing: await standingReasons(desk.db) }}
      />
    </Page>
  );
}
