// Follows one call's commands in order, whatever their shell: where each runs, and what it runs in its turn.
import type { Budget } from "../../../budget";
import { ScriptLimits } from "../../shell/script-limits";
import { resolvePath, stepsToResolve } from "../paths";
import type { FileUse, Source, Step } from "../step";
import { operandsOf, programOf, setOf, UNKNOWN } from "../text";
import { behind, type Dialect } from "./behind";
import { outputOf } from "./output";

const MAX_FOLDERS = 16;
const STEPS_PER_COMMAND = 800;
const STEPS_PER_WORD = 20;
const CHANGE_FOLDER = setOf("cd chdir pushd set-location sl push-location");
const GO_BACK = setOf("popd pop-location");
const RELINK = setOf("ln mv mount mklink move move-item mi rename-item ren subst");

export type ReadScript = (text: string, session: Session, depth: number, input: string | null) => void;

export interface Surroundings {
  input?: string | null;
  files?: FileUse[];
}

export class Session {
  readonly steps: Step[] = [];
  readonly limits: ScriptLimits;
  /** Several, because a `cd` can fail. */
  folders: string[];
  isPlaced = true;
  source: Source | undefined;
  #isRelinked = false;

  constructor(
    private readonly readers: Record<Dialect, ReadScript>,
    start: { folder: string; root: string | null; characters: number },
    readonly budget: Budget,
    private readonly root = start.root,
  ) {
    this.folders = [start.folder];
    this.limits = new ScriptLimits(start.characters, budget);
  }

  script(text: string, dialect: Dialect, depth = 0, input: string | null = null): void {
    this.readers[dialect](text, this, depth + 1, input);
  }

  /** Gives what the command prints. It takes a `cd` to succeed: if it may not have, call `mayAlsoBeIn`. */
  run(words: string[], depth: number, { input = null, files = [] }: Surroundings = {}): string {
    const characters = words.reduce((sum, word) => sum + word.length, input?.length ?? 0);
    this.limits.scan(0, depth);
    // Each word can be compared with the others, or copied beside them.
    this.budget.spend(STEPS_PER_COMMAND + words.length * (STEPS_PER_WORD + characters / 16) + characters);
    const [name = "", ...args] = words;
    const { folders, isPlaced } = this;
    const step = {
      program: programOf(name),
      args,
      input,
      files,
      folders,
      isPlaced: isPlaced && !this.#isRelinked,
      source: this.source,
    };
    this.steps.push(step);
    this.#follow(step);
    for (const inner of behind(step)) {
      const before = { folders: this.folders, isPlaced: this.isPlaced };
      if (inner.isElsewhere) Object.assign(this, { folders: [UNKNOWN], isPlaced: false });
      if ("words" in inner)
        this.run(inner.words, depth + 1, { input: step.program === "xargs" ? null : input });
      else this.script(inner.script, inner.dialect, depth, inner.script === input ? null : input);
      if (inner.isElsewhere) Object.assign(this, before);
      else this.mayAlsoBeIn(before.folders);
    }
    return outputOf(step, this.root, this.budget);
  }

  mayAlsoBeIn(folders: string[]): void {
    if (folders !== this.folders) this.#moveTo([...folders, ...this.folders]);
  }

  /** For commands that may run again. `read` says whether it changed a variable that they may have used. */
  repeatedly(read: () => boolean): void {
    const [first, folders, wasRelinked] = [this.steps.length, this.folders, this.#isRelinked];
    const hasChanged = read();
    const hasMoved = this.folders.some((folder) => !folders.includes(folder));
    if (hasChanged || hasMoved || wasRelinked !== this.#isRelinked)
      for (const step of this.steps.slice(first)) step.isPlaced = false;
    this.mayAlsoBeIn(hasMoved ? [...folders, UNKNOWN] : folders);
  }

  #moveTo(folders: string[]): void {
    const distinct = [...new Set(folders)];
    this.folders = distinct.length > MAX_FOLDERS ? [UNKNOWN] : distinct;
  }

  #follow({ program, args }: Step): void {
    const makesLink =
      /^(?:new-item|ni)$/.test(program) && args.some((word) => /link$|^junction$/i.test(word));
    if (RELINK.has(program) || makesLink || (program === "git" && args[0] === "mv")) this.#isRelinked = true;
    if (GO_BACK.has(program)) this.#moveTo([UNKNOWN]);
    if (!CHANGE_FOLDER.has(program)) return;
    const [target = "~"] = operandsOf(args).filter((word) => !/^\/d$/i.test(word));
    this.budget.spend(stepsToResolve(target, this.folders));
    this.#moveTo(this.folders.map((folder) => resolvePath(target === "-" ? UNKNOWN : target, folder)));
  }
}
