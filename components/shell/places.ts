import {
  Activity,
  Banknote,
  ChartColumn,
  Inbox,
  type LucideIcon,
  Package,
  Settings,
} from "lucide-react";
import { hasRole, type Role } from "@/lib/domain/actor";
import type { NavCounts } from "@/lib/views/nav-counts";

/** Who is looking, and which optional parts this desk has. */
export interface Viewer {
  role: Role;
  has: { evals: boolean; setup: boolean };
}

export interface Place {
  href: string;
  name: string;
  role: Role;
  /** Other pages that belong to it. */
  holds?: string[];
  count?: keyof NavCounts;
  needs?: keyof Viewer["has"];
  /** A quiet link beside the tabs. */
  aside?: boolean;
}

export interface Section {
  name: string;
  icon: LucideIcon;
  places: Place[];
}

const SECTIONS: Section[] = [
  {
    name: "Inbox",
    icon: Inbox,
    places: [
      {
        href: "/inbox",
        name: "Inbox",
        role: "support",
        count: "cases",
        holds: ["/conversations", "/mail"],
      },
    ],
  },
  {
    name: "Orders",
    icon: Package,
    places: [
      { href: "/orders", name: "Orders", role: "support" },
      { href: "/customers", name: "Customers", role: "support" },
      { href: "/imports", name: "Import", role: "manager" },
    ],
  },
  {
    name: "Money",
    icon: Banknote,
    places: [
      { href: "/payouts", name: "Payouts", role: "support", count: "payouts" },
      { href: "/dashboard/refunded", name: "Ledger", role: "manager" },
      { href: "/reconciliation", name: "Reconciliation", role: "manager" },
    ],
  },
  {
    name: "Reports",
    icon: ChartColumn,
    places: [
      { href: "/dashboard", name: "Overview", role: "manager" },
      { href: "/alerts", name: "Alerts", role: "manager", count: "alerts" },
      { href: "/audit", name: "Audit log", role: "manager" },
    ],
  },
  {
    name: "Runs",
    icon: Activity,
    places: [
      { href: "/runs", name: "Traces", role: "manager" },
      { href: "/evals", name: "Evals", role: "manager", needs: "evals" },
    ],
  },
  {
    name: "Settings",
    icon: Settings,
    places: [
      { href: "/settings/chat", name: "Shop", role: "manager" },
      {
        href: "/settings/policy",
        name: "Policy",
        role: "manager",
        holds: ["/settings/approval", "/settings/returns", "/approvals"],
      },
      {
        href: "/settings/model",
        name: "Assistant",
        role: "manager",
        holds: ["/settings/limits", "/settings/help"],
      },
      {
        href: "/settings/connections",
        name: "Connections",
        role: "manager",
        holds: ["/settings/shopify", "/settings/webhooks", "/settings/tokens"],
      },
      { href: "/settings/staff", name: "Team", role: "admin" },
      { href: "/settings/privacy", name: "Privacy", role: "admin" },
      { href: "/setup", name: "Set-up", role: "manager", needs: "setup", aside: true },
      { href: "/settings/history", name: "History", role: "manager", aside: true },
    ],
  },
];

/** The longest match wins: the ledger's address begins with the overview's. */
function placeOf(path: string): Place | undefined {
  const matches = SECTIONS.flatMap(({ places }) => places).flatMap((place) =>
    [place.href, ...(place.holds ?? [])]
      .filter((href) => `${path}/`.startsWith(`${href}/`))
      .map(({ length }) => ({ place, length })),
  );
  return matches.toSorted((a, b) => b.length - a.length)[0]?.place;
}

/** What the menu offers on the page at `path`. It only hides: each page checks rights itself. */
export function menuAt(
  path: string,
  viewer: Viewer,
): { sections: Section[]; section?: Section; place?: Place } {
  const place = placeOf(path);
  const isOffered = (each: Place): boolean =>
    hasRole(viewer, each.role) && (!each.needs || viewer.has[each.needs] || each === place);
  const sections = SECTIONS.map((each) => ({
    ...each,
    places: each.places.filter(isOffered),
  })).filter(({ places }) => places.length > 0);
  return {
    sections,
    section: sections.find(({ places }) => place && places.includes(place)),
    place,
  };
}
