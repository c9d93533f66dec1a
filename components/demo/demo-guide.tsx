import type { ReactNode } from "react";
import { DemoButton } from "@/components/sign-in/demo-button";
import { Card } from "@/components/ui/page";
import {
  BIKE_CUSTOMER,
  BOAT_CUSTOMER,
  DEMO_ADMIN,
  DEMO_MANAGER,
  DEMO_SUPPORT,
  FOOD_CUSTOMER,
} from "@/lib/evals/demo/people";

function Stop({
  title,
  text,
  children,
}: {
  title: string;
  text: string;
  children: ReactNode;
}): ReactNode {
  return (
    <Card title={title}>
      <p className="text-muted">{text}</p>
      <div className="flex flex-wrap gap-2">{children}</div>
    </Card>
  );
}

export function DemoGuide({ hasModel }: { hasModel: boolean }): ReactNode {
  return (
    <main className="min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-3xl flex-col gap-3 px-4 py-8">
        <h1 className="font-semibold text-2xl">Refund Desk</h1>
        <p className="mb-2 text-base text-muted">
          A language model in front of refunds, without trusting it. This demo holds three sample
          businesses: food delivery, boat tours and bike rental. One browser can be a customer and
          staff at once, so keep two tabs open.
        </p>
        <Stop
          title="1. Ask for a refund"
          text={`Order 4398 came 52 minutes late. Booking BT-2041 paid for a cot that was not on board. A flat tyre cost rental R-318 one of its four hours. Try asking twice, or for order 3907, which is too old. ${
            hasModel
              ? "Write in your own words."
              : "No model is connected, so the chat offers its guided form."
          }`}
        >
          <DemoButton person={FOOD_CUSTOMER} primary />
          <DemoButton person={BOAT_CUSTOMER} />
          <DemoButton person={BIKE_CUSTOMER} />
        </Stop>
        <Stop
          title="2. Decide it"
          text="The inbox keeps the shop's records apart from what the customer and the model say. The oldest case comes first, so open yours at the end of the list. Press a to approve, and watch the customer's tab."
        >
          <DemoButton person={DEMO_SUPPORT} />
        </Stop>
        <Stop
          title="3. Read what happened, and what it cost"
          text="Every run has a trace, a cost and a stop reason. The month of history was played by a scripted model through the real loop. Under Guards, one click plays a stuck loop, a planted instruction, a double refund or a £1,900 claim."
        >
          <DemoButton person={DEMO_MANAGER} />
          <DemoButton person={DEMO_ADMIN} />
        </Stop>
      </div>
    </main>
  );
}
