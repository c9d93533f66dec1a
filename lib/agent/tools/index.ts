import type { Settings } from "@/lib/desk/settings/schema";
import { addNote } from "./add-note";
import { cancelOrder } from "./cancel-order";
import { changeBooking } from "./change-booking";
import type { Tool } from "./define-tool";
import { getOrder } from "./get-order";
import { getPolicy } from "./get-policy";
import { handOff } from "./hand-off";
import { issueRefund } from "./issue-refund";
import { listOrders } from "./list-orders";
import { searchHelpPages } from "./search-help";
import { sendEmail } from "./send-email";

export const TOOLS: Tool[] = [
  listOrders,
  getOrder,
  getPolicy,
  searchHelpPages,
  addNote,
  handOff,
  issueRefund,
  sendEmail,
  cancelOrder,
  changeBooking,
];

export function enabledTools(settings: Settings): Tool[] {
  return TOOLS.filter(({ name }) => settings.tools[name]);
}
