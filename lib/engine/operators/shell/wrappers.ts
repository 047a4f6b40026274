import { ANY_WORDS, programName, type Word } from "./word";

/** What a command runs in its turn. */
export type Inner =
  | { kind: "command"; words: Word[]; offset: number }
  /** `alone` where the outer command does nothing but run the script. */
  | { kind: "script"; text: string; alone: boolean }
  | { kind: "input" }
  | { kind: "unknown" };

interface Wrapper {
  /** The options that take the next word as their value. */
  valued?: string;
  /** How many plain words come before the command. */
  operands?: number;
}

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    sudo: {
      valued:
        "-u -g -h -p -r -t -C -D -R -T -U --user --group --host --prompt --role --type --chdir --chroot --close-from --other-user --command-timeout",
    },
    doas: { valued: "-u -C" },
    env: { valued: "-u -C -P -a --unset --chdir --argv0" },
    xargs: { valued: "-a -d -n -s -E -I -J -L -P --arg-file --delimiter --max-args --max-chars --max-procs" },
    timeout: { valued: "-k -s --kill-after --signal", operands: 1 },
    flock: { valued: "-w -E --wait --timeout --conflict-exit-code", operands: 1 },
    chroot: { valued: "--userspec --groups", operands: 1 },
    taskset: { operands: 1 },
    nice: { valued: "-n --adjustment" },
    ionice: { valued: "-c -n --class --classdata" },
    stdbuf: { valued: "-i -o -e --input --output --error" },
    strace: { valued: "-e -o -p -s -u -E" },
    time: { valued: "-f -o --format --output" },
    watch: { valued: "-n --interval" },
    exec: { valued: "-a" },
    npx: { valued: "-p -w --package --workspace" },
    "npm exec": { valued: "-w --package --workspace" },
    "uv run": { valued: "-p --python --with --project --directory --extra --group" },
    ...Object.fromEntries(
      "command,builtin,nohup,setsid,busybox,bunx,pnpm exec,pnpm dlx,yarn exec,yarn dlx,poetry run,bundle exec"
        .split(",")
        .map((name) => [name, {}]),
    ),
  }),
);

const SHELLS = new Set(["sh", "bash", "dash", "ash", "zsh", "ksh", "fish"]);
const SHELL_OPTIONS: Wrapper = { valued: "-o +o -O +O --rcfile --init-file" };
const STANDARD_INPUT = /^(?:-$|\/dev\/(?:stdin|fd\/)|\/proc\/)/;
const UNKNOWN: Inner[] = [{ kind: "unknown" }];

function script(words: Word[], alone = false): Inner[] {
  if (!words.every((word) => word.known)) return UNKNOWN;
  return [{ kind: "script", text: words.map((word) => word.text).join(" "), alone }];
}

/** The index of the first word after the options, variables and operands. */
function skipOptions(words: Word[], start: number, { valued = "", operands = 0 }: Wrapper): number {
  const takesValue = new Set(valued.split(" "));
  let index = start;
  for (let word = words[index]; word; word = words[++index]) {
    const { text } = word;
    if (/^-[a-z]+$/i.test(text)) {
      if ([...text].findIndex((letter) => takesValue.has(`-${letter}`)) === text.length - 1) index++;
    } else if (takesValue.has(text)) index++;
    else if (!/^[-+]|^\w+=/.test(text) && operands-- === 0) break;
  }
  return index;
}

function insideShell(words: Word[], name: string): Inner[] {
  const index = skipOptions(words, 1, SHELL_OPTIONS);
  const options = words.slice(1, index).map((word) => word.text);
  const first = words[index];
  if (words.slice(1, index + 1).some((word) => !word.known)) return UNKNOWN;
  if (options.some((option) => /^-[a-zA-Z]+$/.test(option) && option.includes("c"))) {
    const plain = words[0]?.text === name && options.every((option) => /^-[celux]+$/.test(option));
    return first ? script([first], plain) : UNKNOWN;
  }
  if (options.includes("--version") || options.includes("--help")) return [];
  const readsInput =
    !first || STANDARD_INPUT.test(first.text) || options.some((option) => /^-[a-z]{0,9}s/.test(option));
  return readsInput ? [{ kind: "input" }] : [];
}

function insideFind(words: Word[]): Inner[] {
  const found: Inner[] = [];
  let open: Word[] | null = null;
  for (const [index, word] of words.entries()) {
    if (word.text === ";" || word.text === "+") open = null;
    else if (open)
      open.push(word.text.includes("{}") ? { text: word.text.replaceAll("{}", "./*"), known: false } : word);
    else if (/^-(?:exec|ok)(?:dir)?$/.test(word.text))
      found.push({ kind: "command", words: (open = []), offset: index + 1 });
  }
  return found;
}

/** Marks the words that xargs fills in from its input. */
function withInput(options: Word[], words: Word[]): Word[] {
  const at = options.findIndex(({ text }) => /^-\w{0,9}[IJi]|^--replace/.test(text));
  if (at < 0) return [...words, ANY_WORDS];
  const option = options[at]?.text ?? "";
  const attached = option.replace(/^--replace=?|^-\w*?[IJi]/, "");
  const marker = attached || (/[IJ]$/.test(option) && options[at + 1]?.text) || "{}";
  return words.map((word) =>
    word.text.includes(marker) ? { text: word.text.replaceAll(marker, "*"), known: false } : word,
  );
}

function insideWrapper(words: Word[], name: string): Inner[] {
  const pair = `${name} ${words[1]?.text}`;
  const wrapper = WRAPPERS.get(name) ?? WRAPPERS.get(pair);
  if (!wrapper) return [];
  const offset = skipOptions(words, WRAPPERS.has(name) ? 1 : 2, wrapper);
  const [options, rest] = [words.slice(1, offset), words.slice(offset)];
  const has = (option: RegExp): boolean => options.some(({ text }) => option.test(text));
  if (name === "command" && has(/^-[vV]$/)) return [];
  if (has(/^\*$/) || (name === "env" && has(/^-[iv0]*S|^--s/))) return UNKNOWN;
  if (rest.length === 0)
    return name === "sudo" && has(/^(?:-[is]|--shell|--login)$/) ? [{ kind: "input" }] : [];
  if (name === "watch" || (/^(?:flock|npx|npm)$/.test(name) && has(/^(?:-c|--command|--call)$/)))
    return script(rest);
  return [{ kind: "command", words: name === "xargs" ? withInput(options, rest) : rest, offset }];
}

export function innerCommands(words: Word[]): Inner[] {
  const [first = ANY_WORDS, ...rest] = words;
  const name = programName(first);
  if (SHELLS.has(name)) return insideShell(words, name);
  switch (name) {
    case "eval":
      return script(rest[0]?.text === "--" ? rest.slice(1) : rest, first.text === name);
    case "trap":
      return script(rest.filter(({ text }) => !text.startsWith("-")).slice(0, 1));
    case "alias":
      return rest.flatMap((word) => script([{ ...word, text: word.text.slice(word.text.indexOf("=") + 1) }]));
    case "su":
    case "runuser": {
      const at = rest.findIndex(({ text }) => /^(?:-[a-z]*c|--command)$/.test(text));
      return at < 0 ? UNKNOWN : script(rest.slice(at + 1, at + 2));
    }
    case "source":
    case ".":
      return rest[0]?.text === "*" || STANDARD_INPUT.test(rest[0]?.text ?? "") ? UNKNOWN : [];
    case "find":
      return insideFind(words);
    default:
      return insideWrapper(words, name);
  }
}
