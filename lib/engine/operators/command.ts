import { parse } from "unbash";
import { every, some, type Operator, type Truth } from "./operator";
import { amountsTo, startsWith } from "./shell/match";
import { readLine, type ShellLine } from "./shell/read-line";
import { readWord } from "./shell/word";
import { readTexts, trimTexts } from "./text-list";

const WANTED = 'the first words of one command, such as "git push"';

function readSequence(typed: string): string[] {
  // A closing star adds nothing, since any words may follow.
  const { commands, errors } = parse(typed.replace(/[ :]\*$/, ""));
  const node = commands.length === 1 && !errors?.length ? commands[0]?.command : undefined;
  const plain = node?.type === "Command" && node.prefix.length + node.redirects.length === 0;
  const words = plain && node.name ? [node.name, ...node.args].map(readWord) : [];
  if (words.length === 0 || words.some(({ text, known }) => !known || text.endsWith(","))) {
    throw new Error(`needs ${WANTED}, or a list of them, and ${JSON.stringify(typed)} is not that`);
  }
  return words.map((word) => word.text);
}

function runsAny(sequences: string[][], ignoreCase: boolean): (line: ShellLine) => Truth {
  const tests = sequences.map((sequence) => amountsTo(sequence, ignoreCase));
  return ({ runs }) => some(runs, ({ words }) => some(tests, (test) => test(words)));
}

function runsOnly(sequences: string[][], ignoreCase: boolean): (line: ShellLine) => Truth {
  const tests = sequences.map((sequence) => ({
    length: sequence.length,
    test: startsWith(sequence, ignoreCase),
  }));
  return ({ runs, altersShell }) => {
    const commands = runs.filter((run) => !run.onlyRunsScript);
    // "sudo ls" vouches for the ls inside it, but "sudo" alone for nothing that it runs.
    const listed = every(commands, ({ words, outer }) =>
      some(tests, ({ length, test }) => (outer && length > outer.offset && test(outer.words)) || test(words)),
    );
    return commands.length > 0 && listed && (altersShell ? null : true);
  };
}

export const command: Operator = {
  unreadable: "a shell line whose effect cannot be told from its text",
  normalise: trimTexts,
  compile(operand, ignoreCase, { stops, negate }) {
    // The list names what to catch, or what to trust; `negate` swaps the two.
    const judge = (stops === negate ? runsOnly : runsAny)(
      readTexts(operand, WANTED).map(readSequence),
      ignoreCase,
    );
    return (argument) => {
      const line = typeof argument === "string" ? readLine(argument) : null;
      if (!line) return null;
      const truth = judge(line);
      const wouldPass = !stops && truth === !negate;
      return wouldPass && (line.writesFile || line.altersShell) ? null : truth;
    };
  },
};
