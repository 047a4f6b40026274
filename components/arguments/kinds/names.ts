/** What agents' tools call their arguments. Names are compared in lower case, without `_` and `-`. */
const setOf = (names: string): Set<string> => new Set(names.split(" "));

/** The name of the text that replaces each. */
export const REPLACEMENTS = new Map([
  ["oldstring", "newstring"],
  ["oldtext", "newtext"],
  ["oldstr", "newstr"],
]);
export const FILE_CONTENTS = setOf("content contents filetext");
export const FILE_PATHS = setOf("filepath path absolutepath targetfile");
export const PATCHES = setOf("patch patchtext diff");
export const COMMANDS = setOf("command cmd commandline");
export const QUERIES = setOf("query statement");

/** In the order in which they are shown. */
export const ADDRESSES = [
  ...setOf("from sender to recipient recipients torecipients channel channelid chatid"),
  ...setOf("cc ccrecipients bcc bccrecipients replyto"),
];
export const MESSAGE_TEXTS = setOf("body text message content html htmlbody bodyhtml textbody bodytext");

/** Lists and objects that are opened to look for the above. */
export const CONTAINERS = setOf("edits replacements command message email mail");

export const PATCHING_TOOL = /(?<!dis)patch|diff/i;
export const WRITING_TOOL = /write|create|edit/i;
export const MESSAGING_TOOL = /mail|message|sms|slack|chat|send|reply|notify/i;
export const SHELL_TOOL = /bash|shell|terminal|exec/i;

export interface Place {
  /** The path of the object that has the field. */
  parent: string;
  name: string;
  /** Set if the field is an item of the list of that name. */
  index?: number;
}

export function placeOf(path: string): Place {
  const [, parent = path, plain, quoted, index] =
    /^(.*?)(?:\.(\w+)|\["([\w-]+)"\])(?:\[(\d+)\])?$/.exec(path) ?? [];
  const name = (plain ?? quoted ?? "").toLowerCase().replace(/[_-]/g, "");
  return { parent, name, index: index === undefined ? undefined : Number(index) };
}
