import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import type { HelpChange } from "@/lib/views/settings/settings-history";
import { TextDiff } from "./text-diff";

export function HelpChanges({ changes }: { changes: HelpChange[] }): ReactNode {
  return changes.map(({ id, title, body, version, author, createdAt, deleted, before }) => (
    <Card
      key={id}
      title={<TextDiff before={before?.title ?? title} after={title} />}
      description={
        <>
          Version {version} · {author} · <Time at={createdAt} />
        </>
      }
      actions={
        deleted ? (
          <Badge tone="bad">Deleted</Badge>
        ) : (
          <Badge>{before ? "Changed" : "Written"}</Badge>
        )
      }
    >
      {before && !deleted ? (
        <TextDiff before={before.body} after={body} />
      ) : (
        <details>
          <summary className="text-muted">The text</summary>
          <p className="mt-2 whitespace-pre-wrap">{body}</p>
        </details>
      )}
    </Card>
  ));
}
