type NoteBlock =
  | { type: "text"; text: string }
  | { type: "resource"; resource: { uri: string; mimeType: string; text: string } };

/**
 * What follows the content of an edited call's result. Given structured content, Claude Code takes text blocks for a
 * copy of it and drops them, so the note is then an embedded resource as well.
 */
export function editNoteBlocks(note: string, result: { structuredContent?: unknown }): NoteBlock[] {
  const text = { type: "text", text: note } as const;
  if (result.structuredContent === undefined) return [text];
  return [
    text,
    { type: "resource", resource: { uri: "holdpoint:edit", mimeType: "text/plain", text: note } },
  ];
}
