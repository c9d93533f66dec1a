export const TASK_CLASSES = ["refund", "refund_status", "cancellation", "booking_change", "question"] as const;

export type TaskClass = (typeof TASK_CLASSES)[number];

const MONEY = String.raw`(?:refunds?|reimbursement|money)\b`;
const ABOUT_THE_RULES = /\brefunds? (?:polic|procedure|process\b|rule|option|form)/g;
/** Up to a few words on, in the same clause. */
const SOON = String.raw`\b[^.?!,;]{0,40}?\b`;
const NOT = String.raw`(?:not|never|no|cannot|\w+n't|(?:have|has|did|do|does|is|ca)nt)`;

const ASKS_FOR_NEWS = [
  String.raw`\bwhere(?:'s| is| are| did| has|s)${SOON}${MONEY}`,
  String.raw`\b(?:status|update|news|progress|check(?:ing)? (?:on|up|my|the)|track(?:ing)?|happened (?:to|with)|going on with|look into)${SOON}refunds?\b`,
  String.raw`\b(?:waiting|waited|expecting|expected|missing)${SOON}${MONEY}`,
  String.raw`\b(?:when (?:will|do|does|can|is|should)|how (?:long|much longer))${SOON}(?:my|the) ${MONEY}`,
  String.raw`\b${NOT} (?:\w+ ){0,3}(?:see|seen|seeing|find|receiv\w+|got|gotten|have|had|show\w*) (?:my |the |a |any |that )?(?:\w+ )?refund`,
  String.raw`\b(?:${NOT} (?:\w+ ){0,2}been|still no) refund`,
  String.raw`\brefunds?${SOON}(?:status|missing|pending|yet|taking|${NOT} (?:\w+ ){0,2}(?:show|appear|arriv|come|came|post|process|there|here|on my|in my|gone|been|receiv|reflect|credit|visible))`,
  String.raw`\b(?:requested|asked for|applied for|was promised|was issued|supposed to (?:get|receive|have))${SOON}refund`,
  String.raw`\b(?:has|have|is|was|did)(?:n'?t)? (?:my|the|a) refund\b(?! (?:possible|available|an option))`,
  String.raw`(?<!\b(?:want|need|like|get|start|request|me) )\bmy refund\b`,
  String.raw`\brefund${SOON}statement\b|\bstatement${SOON}refund`,
  String.raw`\bhow long${SOON}refund`,
  String.raw`\b(?:refund|money)\b.*\bstill (?:nothing|${NOT})`,
].map((pattern) => new RegExp(pattern));

const ASKS_AFRESH = [
  String.raw`(?:^|[.?!,;] *|\b(?:please|you|and|also|so|just) )(?:refund|reimburse|return|cancel) (?:me|it|them|my|the|this|that|order|booking|all|both|everything)\b`,
  String.raw`\b(?:want|need|like|request|get|(?:can|could|may) i have|give me|issue|start) (?:to (?:get |have |request )?)?(?:a|another) (?:\w+ )?refund\b`,
  String.raw`\b(?:want|need|like) to (?:return|cancel)\b`,
  String.raw`\b(?:damaged|broken|faulty|defective|cracked|wrong item)\b.*\b(?:money back|refund please)\b`,
].map((pattern) => new RegExp(pattern));

const DENIED_WISH = new RegExp(String.raw`\b(?:${NOT}|supposed to|trying to|tried to) (?:\w+ )?(?:want|need|get|have|request)\b`, "g");

/** English only, and cautious: a message that also asks for something new is not a question of status. */
function asksForNews(text: string): boolean {
  const wishes = text.replace(DENIED_WISH, "");
  return ASKS_FOR_NEWS.some((pattern) => pattern.test(text)) && !ASKS_AFRESH.some((pattern) => pattern.test(wishes));
}

/** What a message is about, by its words. Only `refund_status` changes what a run may do: it opens no refund. */
export function taskClassOf(message: string): TaskClass {
  const text = message.toLowerCase().replaceAll("’", "'");
  if (asksForNews(text.replace(ABOUT_THE_RULES, "rules "))) return "refund_status";
  if (/\bcancel/.test(text)) return "cancellation";
  if (/\b(?:reschedul|rebook|postpone)|\b(?:move|change)\b.{0,30}\b(?:booking|date|time|tour|trip)\b/.test(text)) return "booking_change";
  return /refund|return|reimburs|money back|damag|broke|faulty|wrong|\blate\b|never (?:came|arrived)/.test(text) ? "refund" : "question";
}
