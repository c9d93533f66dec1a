export const TASK_CLASSES = [
  "refund",
  "refund_status",
  "cancellation",
  "booking_change",
  "question",
] as const;

export type TaskClass = (typeof TASK_CLASSES)[number];

const MONEY = String.raw`(?:refunds?|reimbursement|money)\b`;
const ABOUT_THE_RULES = /\brefunds? (?:polic|procedure|process\b|rule|option|form)/g;
/** Up to a few words on, in the same clause. */
const SOON = String.raw`\b[^.?!,;]{0,40}?\b`;
const NOT = String.raw`(?:not|never|no|cannot|\w+n't|(?:have|has|did|do|does|is|ca)nt)`;

const ASKS_FOR_NEWS = [
  String.raw`\bwhere(?:'s| is| are| did| has|s)${SOON}${MONEY}`,
  String.raw`\b(?:status|update|news|progress|check(?:ing)? (?:on|up|my|the)|track(?:ing)?|happened (?:to|with)|going on with|look into)${SOON}(?:refunds?|my (?:request|claim))\b`,
  String.raw`\b(?:waiting|waited|expecting|expected|missing)${SOON}${MONEY}`,
  String.raw`\b(?:when (?:will|do|does|can|is|should)|how (?:long|much longer))${SOON}(?:my|the) ${MONEY}`,
  String.raw`\b${NOT} (?:\w+ ){0,3}(?:see|seen|seeing|find|receiv\w+|got|gotten|have|had|show\w*) (?:my |the |a |any |that )?(?:\w+ )?refund`,
  String.raw`\b(?:${NOT} (?:\w+ ){0,2}been|still no) refund`,
  String.raw`\brefunds?${SOON}(?:status|(?<!\b(?:for|the|a) )missing|pending|yet|taking|${NOT} (?:\w+ ){0,2}(?:show|appear|arriv|come|came|post|process|there|here|on my|in my|gone|been|receiv|reflect|credit|visible))`,
  String.raw`\b(?:requested|asked for|applied for|was promised|was issued|supposed to (?:get|receive|have))${SOON}refunds?\b`,
  String.raw`\b(?:has|have|is|was|did)(?:n'?t)? (?:my|the|a) refund\b(?! (?:possible|available|an option))`,
  String.raw`(?<!\b(?:want|need|like|get|start|request|me) )\bmy refund\b`,
  String.raw`\brefund${SOON}statement\b|\bstatement${SOON}refund`,
  String.raw`\bhow long${SOON}refund`,
  String.raw`\b(?:refund|money)\b.*\bstill (?:nothing|${NOT})`,
  String.raw`\b(?:did|have) you (?:\w+ )?(?:refund|reimburs)|\b(?:was i|have i been|has (?:it|\w+ \S+) been) refunded`,
  String.raw`\b${NOT} (?:got|received|seen) (?:my|the) money\b|\b(?:has|did) (?:my|the) money\b`,
  String.raw`^(?:(?:hi|hello)\W+)?(?:any (?:news|updates?)|(?:is|was|has) it (?:been )?(?:approved|paid|processed))(?: on (?:this|that|it))?(?: yet)?\W*$`,
].map((pattern) => new RegExp(pattern));

const ASKS_AFRESH = [
  String.raw`(?:^|[.?!,;] *|\b(?:please|(?<!did )you(?: to)?|and|also|so|just) )(?:refund|reimburse|return|cancel) (?:(?:me|it|them|my|the|this|that|order|booking|all|both|everything)\b|[£$€₹#])`,
  String.raw`\b(?:want|need|like|request(?:ing)?|get|(?:can|could|may) i have|give me|issue|start) (?:to (?:get |have |request )?)?(?:a|another) (?:\w+ )?refund\b`,
  String.raw`\b(?:want|need|like) to (?:return|cancel)\b`,
  String.raw`\b(?:want|need|like|(?<!when )(?:can|could) i (?:get|have)) (?:my |the )?money back\b`,
  String.raw`\b(?:please (?:issue|process)|(?<!when )(?:can|could) i have) my refund\b`,
  String.raw`(?<!\b(?:my|the|a) )\b(?:refund|money back),? (?:please|pls)\b`,
].map((pattern) => new RegExp(pattern));

const GOODS = "(?:order|item|parcel|package|delivery|food|goods|product|it)s?";
const COMPLAINT = new RegExp(
  [
    String.raw`\b(?:damag|broke|faulty|defect|crack|smash|shatter|dented|scratch|torn\b|ripped|stain|spill|spilt|leak|mou?ld|rotten|stale|soggy|burnt|cold\b|expired|flat t[iy]re)`,
    String.raw`\bwrong (?:item|size|colou?r|order|dish|product|one)|\b(?:too (?:small|big|large)|changed my mind|stopped working|${NOT} fit)`,
    String.raw`\b${GOODS} (?:\w+ )?(?:missing|late|${NOT} (?:arriv|came|come|work|deliver|receiv|turn|show))|\bmissing (?:an? )?${GOODS}\b`,
    String.raw`\b${NOT} (?:receiv\w+|got|get) (?:my |the )?${GOODS}\b`,
  ].join("|"),
);
const LOOKS_BACK = new RegExp(
  [
    String.raw`(?<!\b(?:want|need|like|start|request|process|issue|send|me|can i get) )\b(?:my|the|that) (?:refund(?! request:)|reimbursement)`,
    String.raw`\b(?:when will|where(?:'s| is) the)${SOON}money`,
    String.raw`\b(?:requested|asked for|applied for|promised|supposed to|status|update|news|still|already)${SOON}${MONEY}`,
    String.raw`\b${NOT} (?:\w+ )?(?:a|any|been) refund|\brefund\w*${SOON}(?:status|pending|yet)\b|\b(?:did|have) you\b`,
  ].join("|"),
);

const DENIED_WISH = new RegExp(
  String.raw`\b(?:${NOT}|supposed to|trying to|tried to) (?:\w+ )?(?:want|need|get|have|request)\b`,
  "g",
);

/**
 * English only, and cautious: a new wish, or a complaint with no word of an earlier refund, is not
 * a question of status.
 */
function asksForNews(text: string): boolean {
  if (COMPLAINT.test(text) && !LOOKS_BACK.test(text)) return false;
  const wishes = text.replace(DENIED_WISH, "");
  return (
    ASKS_FOR_NEWS.some((pattern) => pattern.test(text)) &&
    !ASKS_AFRESH.some((pattern) => pattern.test(wishes))
  );
}

/**
 * What a message is about, by its words. Only `refund_status` changes what a run may do: it opens
 * no refund.
 */
export function taskClassOf(message: string): TaskClass {
  const text = message.toLowerCase().replaceAll("’", "'");
  if (asksForNews(text.replace(ABOUT_THE_RULES, "rules "))) return "refund_status";
  if (/\bcancel/.test(text)) return "cancellation";
  if (
    /\b(?:reschedul|rebook|postpone)|\b(?:move|change)\b.{0,30}\b(?:booking|date|time|tour|trip)\b/.test(
      text,
    )
  )
    return "booking_change";
  return COMPLAINT.test(text) ||
    /refund|return|reimburs|money back|wrong|\blate\b|never (?:came|arrived)/.test(text)
    ? "refund"
    : "question";
}
