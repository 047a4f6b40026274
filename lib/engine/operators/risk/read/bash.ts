import {
  forEachChild,
  type AndOr,
  type Assignment,
  type Command,
  type For,
  type Redirection,
  type SyntaxNode,
} from "unbash";
import type { FileUse } from "../step";
import { HERE, setOf, UNKNOWN } from "../text";
import { expandText, expandWord, type Expander } from "./bash-words";
import type { ReadScript, Session } from "./session";

const MAX_ROUNDS = 8;
const MAX_VARIABLES = 100;
const KNOWN = { HOME: "~", PWD: HERE };
/** Commands that can set any variable. */
const SET_VARIABLES = setOf("read readarray mapfile unset getopts eval let source . declare typeset");

class BashReader {
  #variables = new Map(Object.entries(KNOWN));
  #depth: number;
  #input: string | null;

  readonly #expander: Expander = {
    enter: (part) => this.session.limits.enter(part, this.#depth),
    valueOf: (name) => {
      const value = this.#variables.get(name) ?? UNKNOWN;
      this.session.budget.spend(value.length);
      return value;
    },
    substitute: (script) => this.#inSubshell(script),
    skim: (node) => this.#maybe(() => this.#visitChildren(node)),
  };

  constructor(
    private readonly session: Session,
    private readonly line: string,
    depth: number,
    input: string | null,
  ) {
    this.#depth = depth;
    this.#input = input;
  }

  /** Gives what the node prints, as far as that is known. */
  visit(node: SyntaxNode): string {
    const { session, line } = this;
    session.limits.enter(node, ++this.#depth);
    const outer = session.source;
    if (node.type === "Command") session.source ??= { line, start: node.pos, end: node.end };
    // Positions inside backticks with an escape count the characters of a copy.
    if (node.type === "Script" && node.source !== undefined)
      session.source ??= { line: node.source, start: 0, end: node.source.length };
    const output = this.#follow(node);
    session.source = outer;
    this.#depth--;
    return output;
  }

  #follow(node: SyntaxNode): string {
    const { session } = this;
    switch (node.type) {
      case "Command":
        return this.#command(node);
      case "Script":
      case "CompoundList":
        return node.commands.map((statement) => this.visit(statement)).join("\n");
      case "Statement": {
        const { folders } = session;
        const output = node.background ? this.#inSubshell(node.command) : this.visit(node.command);
        session.mayAlsoBeIn(folders);
        return output;
      }
      case "Pipeline":
        if (node.commands.length === 1) return this.#anyOther(node);
        return (
          node.commands.reduce(
            (input, each) => this.#fed(input, () => this.#inSubshell(each)),
            this.#input,
          ) ?? ""
        );
      case "Redirected": {
        const { input, files } = this.#redirections(node.redirects);
        session.run([], this.#depth, { files });
        return this.#fed(input, () => this.visit(node.command));
      }
      case "Subshell":
        return this.#inSubshell(node.body);
      case "AndOr":
        this.#chain(node);
        return UNKNOWN;
      case "For":
        this.#loop(node);
        return UNKNOWN;
      case "While":
      case "Select":
      case "ArithmeticFor":
        session.repeatedly(() => this.#maybe(() => this.#visitChildren(node)));
        return UNKNOWN;
      case "Function":
        this.#define(node.body);
        return "";
      default:
        return this.#anyOther(node);
    }
  }

  #anyOther(node: SyntaxNode): string {
    const { folders } = this.session;
    this.#maybe(() => this.#visitChildren(node));
    this.session.mayAlsoBeIn(folders);
    return UNKNOWN;
  }

  #visitChildren(node: SyntaxNode): void {
    const isBranching = node.type === "If" || node.type === "Case";
    forEachChild(
      node,
      (child) => void (isBranching ? this.#maybe(() => this.visit(child)) : this.visit(child)),
    );
  }

  /** For commands that may not run: what they assign is unknown afterwards. Says whether a known value changed. */
  #maybe(read: () => unknown): boolean {
    const before = this.#variables;
    read();
    if (before === this.#variables) return false;
    this.session.budget.spend(4 * before.size);
    this.#variables = new Map([...before].filter(([name, value]) => this.#variables.get(name) === value));
    return this.#variables.size < before.size;
  }

  #inSubshell(node: SyntaxNode): string {
    const [variables, { folders }] = [this.#variables, this.session];
    const output = this.visit(node);
    [this.#variables, this.session.folders] = [variables, folders];
    return output;
  }

  #fed(input: string | null, read: () => string): string {
    const outer = this.#input;
    this.#input = input;
    const output = read();
    this.#input = outer;
    return output;
  }

  /** After `&&` the command before has succeeded, so its `cd` counts. After `||`, or the chain, any may have failed. */
  #chain({ commands: [first, ...rest], operators }: AndOr): void {
    const { session } = this;
    const passed = [session.folders];
    const mayHaveFailed = (): void => passed.splice(0).forEach((folders) => session.mayAlsoBeIn(folders));
    if (first) this.visit(first);
    const isAllAnd = !operators.includes("||");
    this.#maybe(() =>
      rest.forEach((command) => {
        if (!isAllAnd) mayHaveFailed();
        passed.push(session.folders);
        if (isAllAnd) this.visit(command);
        else this.#maybe(() => this.visit(command));
      }),
    );
    mayHaveFailed();
  }

  #loop({ name, wordlist, body }: For): void {
    const values = wordlist?.flatMap((word) => expandWord(word, this.#expander)) ?? [UNKNOWN];
    this.#assign(name.text, UNKNOWN);
    for (const value of values.length > 0 && values.length <= MAX_ROUNDS ? values : [UNKNOWN])
      this.session.repeatedly(() =>
        this.#maybe(() => {
          this.#assign(name.text, value);
          this.visit(body);
        }),
      );
  }

  /** A function may be called from any folder and with any variables, and may change both. */
  #define(body: SyntaxNode): void {
    const { session } = this;
    const { folders } = session;
    const anywhere = (session.folders = [UNKNOWN]);
    const known = (this.#variables = new Map(Object.entries(KNOWN)));
    this.visit(body);
    if (session.folders !== anywhere || this.#variables !== known) session.isPlaced = false;
    [this.#variables, session.folders] = [known, folders];
  }

  /** The map is replaced, never changed, so that a scope can be restored. */
  #assign(name: string, value: string): void {
    this.session.budget.spend(4 * this.#variables.size);
    this.#variables = new Map(this.#variables);
    // A later `cd` would change what `HERE` stands for.
    const isSettled = value !== UNKNOWN && !value.includes(HERE) && this.#variables.size < MAX_VARIABLES;
    if (isSettled) this.#variables.set(name, value);
    else this.#variables.delete(name);
    if (name === "IFS" || name === "CDPATH") this.session.isPlaced &&= name === "IFS" && value === "";
  }

  #valueOf({ value, append, index }: Assignment): string {
    if (value.type === "Word" && !append && !index)
      return expandText(value.parts, value.value, this.#expander);
    for (const node of [value, index]) if (node) this.visit(node);
    return UNKNOWN;
  }

  #redirections(redirects: readonly Redirection[]): { input: string | null; files: FileUse[] } {
    let input = this.#input;
    const files: FileUse[] = [];
    for (const redirect of redirects) {
      if (redirect.type === "HereDoc")
        input = expandText(redirect.body.parts, redirect.body.text, this.#expander);
      else if (redirect.target) {
        const text = expandText(redirect.target.parts, redirect.target.value, this.#expander);
        if (redirect.type === "HereString") input = text;
        else files.push({ path: text, access: redirect.operator === "<" ? "read" : "write" });
        if (redirect.operator === "<") input = text === "/dev/null" ? null : UNKNOWN;
      }
    }
    return { input, files };
  }

  #command({ name, prefix, args, redirects }: Command): string {
    const words = name ? expandWord(name, this.#expander) : [];
    for (const node of prefix) {
      if (node.type !== "Assignment") continue;
      const value = this.#valueOf(node);
      if (!name) this.#assign(node.name, value);
    }
    for (const node of args) {
      if (node.type === "Word") for (const word of expandWord(node, this.#expander)) words.push(word);
      else {
        const value = this.#valueOf(node);
        this.#assign(node.name, value);
        words.push(`${node.name}=${value}`);
      }
    }
    const output = this.session.run(words, this.#depth, this.#redirections(redirects));
    if (SET_VARIABLES.has(words[0] ?? "") || (words[0] === "printf" && words[1] === "-v"))
      this.#variables = new Map(Object.entries(KNOWN));
    return output;
  }
}

export const readBash: ReadScript = (text, session, depth, input) =>
  void new BashReader(session, text, depth, input).visit(session.limits.parse(text, depth));
