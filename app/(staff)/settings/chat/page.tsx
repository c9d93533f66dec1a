import type { ReactNode } from "react";
import { OneSetting } from "@/components/settings/form/one-setting";
import { LookForm } from "@/components/settings/look-form";
import { SavedReplies } from "@/components/settings/saved-replies";
import { languageField, ORIGINS_FIELD, timeZoneField } from "@/components/settings/shop-fields";
import { SigningSecret } from "@/components/settings/signing-secret";
import { CopyField } from "@/components/ui/copy-field";
import { Card, Page } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { languages } from "@/lib/desk/languages";
import { shownSettings } from "@/lib/desk/settings/read";
import { hasRole } from "@/lib/domain/actor";
import { savedReplies } from "@/lib/support/replies/saved-replies";
import { MAX_IDENTITY_MINUTES } from "@/lib/support/widget/exchange-identity";
import { scriptTag, TOKEN_ROUTE } from "@/lib/support/widget/snippets";
import { stuckMail } from "@/lib/views/settings/mail-status";
import { requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Shop" };

export default async function ChatSettingsPage(): Promise<ReactNode> {
  const { desk, staff } = await requireStaff("manager");
  const settings = await shownSettings(desk.db);
  const stuck = await stuckMail(desk.db);
  const isAdmin = hasRole(staff, "admin");
  return (
    <Page title="Shop" description="What customers see, and how they reach it.">
      <Card title="Name and colour">
        <LookForm settings={settings} />
      </Card>
      <Card title="Language">
        <OneSetting
          settings={settings}
          field={languageField(settings.shop.locale, languages())}
          save="Save the language"
        />
      </Card>
      <Card title="Time zone">
        <OneSetting
          settings={settings}
          field={timeZoneField(settings.shop.time_zone)}
          save="Save the time zone"
        />
      </Card>
      <SavedReplies replies={await savedReplies(desk.db)} />
      <Card
        title="On its own page"
        description="Customers sign in with a link that the desk mails, or that staff copy from a customer's page."
      >
        <CopyField label="Address of the chat" value={`${desk.config.PUBLIC_URL}/chat`} />
        <Notice tone="warn">
          {!desk.mail &&
            "SMTP_URL is not set, so the desk mails no sign-in links, replies or decisions."}
          {desk.mail && stuck && (
            <>
              A mail from <Time at={stuck.createdAt} /> has not gone out, and is still being tried.
              The last error: {stuck.lastError}
            </>
          )}
        </Notice>
      </Card>
      <Card
        title="On your site"
        description="Your server vouches for the customer, so they do not sign in twice. It needs no third-party cookies."
      >
        <h3 className="font-semibold">1. List your site</h3>
        {isAdmin ? (
          <OneSetting settings={settings} field={ORIGINS_FIELD} save="Save the origins" />
        ) : (
          <p>
            {settings.widget.origins.join(", ") || "No site is listed yet"}. Only an admin can
            change this.
          </p>
        )}
        <h3 className="mt-3 font-semibold">2. Give your server the secret</h3>
        {isAdmin ? <SigningSecret use="widget" /> : <p>Only an admin can see it.</p>}
        <h3 className="mt-3 font-semibold">3. Add a route that says who is signed in</h3>
        <p className="text-muted">
          It answers with a JWT, signed with HS256, that holds <code>email</code> and an{" "}
          <code>exp</code> at most {MAX_IDENTITY_MINUTES} minutes ahead. Any language will do.
        </p>
        <CopyField label="An example for Express" value={TOKEN_ROUTE} />
        <h3 className="mt-3 font-semibold">4. Add the script to your pages</h3>
        <CopyField label="Script tag" value={scriptTag(desk.config.PUBLIC_URL)} />
      </Card>
    </Page>
  );
}
