const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

function escaped(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ENTITIES[character] ?? "");
}

/** Only the desk's own addresses become links: the rest may be a model's words. */
function paragraph(text: string, deskUrl: string): string {
  const html = text.split(/(\s+)/).map((word) => {
    const shown = escaped(word);
    return word.startsWith(`${deskUrl}/`)
      ? `<a href="${shown}" style="color:#1d4ed8">${shown}</a>`
      : shown.replaceAll("\n", "<br>");
  });
  return `<p style="margin:0 0 14px">${html.join("")}</p>`;
}

/** The plain text again, under the shop's name and colour. It loads nothing. */
export function letter(
  text: string,
  { name, colour }: { name: string; colour: string },
  deskUrl: string,
): string {
  const frame = [
    "max-width:560px;margin:0 auto;padding:20px 20px 8px;background:#fff;color:#18181b",
    `border-top:4px solid ${escaped(colour)};overflow-wrap:anywhere`,
    "font:15px/1.5 system-ui,Arial,sans-serif",
  ];
  return [
    '<!doctype html><html><head><meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width"></head>',
    `<body style="margin:0;padding:16px 8px;background:#f4f4f5"><div style="${frame.join(";")}">`,
    `<p style="margin:0 0 16px;font-size:18px;font-weight:600">${escaped(name)}</p>`,
    ...text.split(/\n{2,}/).map((each) => paragraph(each, deskUrl)),
    "</div></body></html>",
  ].join("\n");
}
