import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { PrintButton } from "@/components/public/print-button";
import { unitsSaid } from "@/lib/domain/order";
import { sayTo } from "@/lib/domain/saying";
import { type Slip, slipOf } from "@/lib/views/chat/slip";
import { pageDesk } from "@/lib/web/pages";

interface SlipProps {
  params: Promise<{ key: string }>;
}

async function slipAt({ params }: SlipProps): Promise<Slip> {
  return (await slipOf(await pageDesk(), (await params).key)) ?? notFound();
}

export async function generateMetadata(props: SlipProps): Promise<Metadata> {
  const { number, reader } = await slipAt(props);
  return {
    title: { absolute: sayTo(reader)("return.title", { number }) },
    robots: { index: false },
  };
}

export default async function SlipPage(props: SlipProps): Promise<ReactNode> {
  const { shop, number, reader, contents } = await slipAt(props);
  const say = sayTo(reader);
  return (
    <main
      lang={reader.locale}
      className="wrap-anywhere mx-auto flex max-w-xl flex-col gap-4 p-4 text-base"
    >
      <article className="flex flex-col gap-4 rounded-lg border border-black bg-white p-6 text-black">
        <h1>
          {shop} · {say("slip.title")}
          <span className="block font-bold text-4xl tracking-wide">{number}</span>
        </h1>
        {contents ? (
          <>
            <div>
              <h2 className="font-semibold">{say("card.order", { order: contents.orderId })}</h2>
              <ul>
                {contents.items.map((item) => (
                  <li key={item.line_id}>{say(unitsSaid(item, item.quantity))}</li>
                ))}
              </ul>
            </div>
            {contents.address && (
              <div>
                <h2 className="font-semibold">{say("slip.send_to")}</h2>
                <p className="whitespace-pre-line text-xl">{contents.address}</p>
              </div>
            )}
            <p>
              {say("slip.enclose")}{" "}
              {contents.dueDay && say("return.deadline", { day: { day: contents.dueDay } })}
            </p>
          </>
        ) : (
          <p>{say("return.not_awaited")}</p>
        )}
      </article>
      {contents && <PrintButton>{say("return.print_slip")}</PrintButton>}
    </main>
  );
}
