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

const ASKS_AFRESH =
  /\b(?:please|also|want|need|like|requesting|go ahead with) (?:(?:to|an?|another|my|the|full|issue|process) ){0,3}(?:refund|return|money back)|\brefund,? please/;

const GOODS = "(?:order|item|parcel|package|delivery|food|goods|product|it)s?";
const COMPLAINT = new RegExp(
  [
    String.raw`\b(?:damag|broke|faulty|defect|crack|smash|shatter|dented|scratch|torn\b|ripped|stain|spill|spilt|leak|mou?ld|rotten|stale|soggy|burnt|cold\b|expired|flat t[iy]re)`,
    String.raw`\bwrong (?:item|size|colou?r|order|dish|product|one)|\b(?:too (?:small|big|large)|changed my mind|stopped working|${NOT} fit)`,
    String.raw`\b${GOODS} (?:\w+ )?(?:missing|late|${NOT} (?:arriv|came|come|work|deliver|receiv|turn|show))|\bmissing (?:an? )?${GOODS}\b`,
    String.raw`\b${NOT} (?:receiv\w+|got|get) (?:my |the )?${GOODS}\b`,
  ].join("|"),
);

/** English only. A complaint or a new wish outweighs any other wording. */
function asksForNews(text: string): boolean {
  const isNew = COMPLAINT.test(text) || ASKS_AFRESH.test(text);
  return !isNew && ASKS_FOR_NEWS.some((pattern) => pattern.test(text));
}

/**
 * What a message seems to be about, by its words. It labels a run until the message has been read,
 * and can make a request "check". It never stops one.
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
