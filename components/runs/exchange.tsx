import type { ReactNode } from "react";
import { Card } from "@/components/ui/page";
import type { Trace } from "@/lib/views/runs/trace";

function Words({ text, missing }: { text: string | null; missing?: string }): ReactNode {
  return text ? (
    <p className="whitespace-pre-wrap">{text}</p>
  ) : (
    <p className="text-muted">{missing}</p>
  );
}

/** A customer's words and a model's never share a box. */
export function Exchange({ trace }: { trace: Trace }): ReactNode {
  return (
    <div className="grid gap-4 md:grid-cols-2">
      <Card title="The customer wrote">
        <Words text={trace.message} missing="The message has been removed." />
      </Card>
      <Card title="The customer was told">
        <Words
          text={trace.reply}
          missing={trace.state === "ended" ? "Nothing was posted to the chat." : "Nothing yet."}
        />
      </Card>
      {trace.withheldReply && (
        <Card
          title="Withheld reply"
          description="The model wrote this, and the records contradicted it. The customer never saw it."
          className="md:col-span-2"
        >
          <Words text={trace.withheldReply} />
        </Card>
      )}
    </div>
  );
}
