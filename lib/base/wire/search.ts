import { nameField } from "./fields";

const APPROVAL_LINK = /\/approvals\/([\da-f]{24})\b/;

/** What was typed in a search box. A pasted link to an approval stands for the approval's id. */
export const searchField = nameField.overwrite((text) => APPROVAL_LINK.exec(text)?.[1] ?? text);
