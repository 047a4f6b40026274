/** What a mail says. Every string is plain text, and is escaped here. */
export interface Letter {
  subject: string;
  /** Above the heading. */
  workspace: string;
  heading: string;
  intro?: string;
  items: Item[];
  button: { label: string; url: string };
  footer: string;
}

export interface Item {
  note: string | null;
  name: string;
  url: string;
  facts: [label: string, value: string][];
}

const SANS = "-apple-system,'Segoe UI',Roboto,Helvetica,Arial,sans-serif";
const MONO = "ui-monospace,SFMono-Regular,Menlo,Consolas,monospace";
const MUTED = "color:#5f606c;font-size:13px";
// Clients that drop this block keep the inline light colours.
const DARK = `@media (prefers-color-scheme:dark){body,.page{background:#0e0e12!important}
.card{background:#17171c!important}.card,.item{border-color:#2a2a33!important}
.ink{color:#ededf1!important}.muted{color:#a1a2af!important}.name{color:#a9a6ff!important}.note{color:#f0c36b!important}}`;

const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

function itemHtml({ note, name, url, facts }: Item): string {
  const rows = facts.map(
    ([label, value]) =>
      `<tr><td class="muted" style="${MUTED};width:64px;padding:2px 0;vertical-align:top">${escaped(label)}</td>
<td class="ink" style="color:#18181d;font-size:14px;padding:1px 0;word-break:break-word">${escaped(value)}</td></tr>`,
  );
  return `<div class="item" style="border-top:1px solid #e4e4e9;padding:14px 0">
${note ? `<div class="note" style="color:#854d07;font-size:13px;font-weight:600">${escaped(note)}</div>` : ""}
<a class="name" href="${escaped(url)}" style="color:#4640d0;font:600 15px/24px ${MONO};text-decoration:none;word-break:break-word">${escaped(name)}</a>
<table role="presentation" cellpadding="0" cellspacing="0" style="margin-top:4px">${rows.join("")}</table></div>`;
}

/** Tables and inline styles, which is what mail clients agree on. It loads nothing. */
export function asHtml({ subject, workspace, heading, intro, items, button, footer }: Letter): string {
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta name="color-scheme" content="light dark"><title>${escaped(subject)}</title><style>${DARK}</style></head>
<body style="margin:0;background:#f7f7f8">
<table class="page" role="presentation" width="100%" cellpadding="0" cellspacing="0" style="background:#f7f7f8"><tr><td align="center" style="padding:24px 12px">
<table role="presentation" width="100%" cellpadding="0" cellspacing="0" style="max-width:520px;font:15px/1.5 ${SANS};text-align:left">
<tr><td class="card" style="background:#ffffff;border:1px solid #e4e4e9;border-radius:12px;padding:24px;word-break:break-word">
<div class="muted" style="${MUTED}">Holdpoint · ${escaped(workspace)}</div>
<h1 class="ink" style="color:#18181d;font-size:20px;line-height:28px;margin:2px 0 14px">${escaped(heading)}</h1>
${intro ? `<p class="ink" style="color:#18181d;margin:0 0 14px">${escaped(intro)}</p>` : ""}
${items.map(itemHtml).join("\n")}
<table role="presentation" cellpadding="0" cellspacing="0" style="margin-top:6px"><tr><td style="background:#4f48dc;border-radius:8px">
<a href="${escaped(button.url)}" style="color:#ffffff;display:inline-block;font-weight:600;padding:11px 20px;text-decoration:none">${escaped(button.label)}</a>
</td></tr></table></td></tr>
<tr><td class="muted" style="${MUTED};padding:14px 24px">${escaped(footer)}</td></tr>
</table></td></tr></table></body></html>`;
}

export function asText({ workspace, heading, intro, items, button, footer }: Letter): string {
  const itemText = ({ note, name, url, facts }: Item): string =>
    [
      ...(note ? [note] : []),
      `Tool: ${name}`,
      ...facts.map(([label, value]) => `${label}: ${value}`),
      ...(url === button.url ? [] : [url]),
    ].join("\n");
  const parts = [
    `Holdpoint · ${workspace}\n${heading}`,
    intro,
    ...items.map(itemText),
    `${button.label}: ${button.url}`,
    footer,
  ];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}
