import { ok, refuse } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { recordOrder } from "@/lib/refunds/record-orders";
import { readBytes } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

function readLine(line: string): ReturnType<typeof parseOrder> {
  try {
    return parseOrder(JSON.parse(line));
  } catch {
    return refuse("malformed", "invalid_json", "The line is not valid JSON.");
  }
}

export const POST = staffRoute("manager", async ({ desk, request }) => {
  const bytes = await readBytes(request, 20_000_000);
  if (!bytes.ok) return bytes;
  let imported = 0;
  const skipped = [];
  for (const [index, line] of bytes.value.toString().split("\n").entries()) {
    if (!line.trim()) continue;
    const order = readLine(line);
    const recorded = order.ok ? await recordOrder(desk, order.value) : order;
    if (recorded.ok) imported += 1;
    else skipped.push({ row: index + 1, order_id: order.ok ? order.value.id : null, message: recorded.message });
  }
  return ok({ imported, skipped });
});
