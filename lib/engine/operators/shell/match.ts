import { compileGlob } from "../../glob";
import { every, foldCase, some, type Truth } from "../operator";
import { programName, type Word } from "./word";

export type WordsTest = (words: Word[]) => Truth;

const SHORT_FLAGS = /^-[a-z]{1,3}$/i;

function isOption(text: string): boolean {
  return /^-./.test(text) && text !== "--";
}

function equals({ text, known }: Word, wanted: string): Truth {
  if (known) return text === wanted;
  return compileGlob(text)(wanted) ? null : false;
}

function folded({ text, known }: Word): Word {
  return { text: foldCase(text.trim()), known };
}

/** The command starts with exactly these words. */
export function startsWith(sequence: string[], ignoreCase: boolean): WordsTest {
  const wanted = ignoreCase ? sequence.map(foldCase) : sequence;
  return (words) => {
    for (const [index, text] of wanted.entries()) {
      const word = words[index];
      const truth = word ? equals(ignoreCase ? folded(word) : word, text) : false;
      if (!truth) return truth;
    }
    return true;
  };
}

function hasOption(words: Word[], option: string, ignoreCase: boolean): Truth {
  const fold = (text: string): string => (ignoreCase ? foldCase(text) : text);
  if (!SHORT_FLAGS.test(option)) {
    const wanted = fold(option);
    return some(
      words,
      ({ text, known }) => fold(text).startsWith(`${wanted}=`) || equals({ text: fold(text), known }, wanted),
    );
  }
  return every(fold(option).slice(1), (letter) =>
    some(words, ({ text, known }) => {
      if (known) return /^-[a-z\d]+$/i.test(text) && fold(text).includes(letter);
      return /^[-*][a-z*]*$/i.test(text) ? null : false;
    }),
  );
}

/** The operands come first and in order, but for options and what may be an option's value. */
function hasOperands(words: Word[], operands: string[]): Truth {
  let found = 0;
  let mayBeValue = false;
  let doubt = false;
  for (const word of words) {
    const wanted = operands[found];
    if (wanted === undefined) break;
    const truth = equals(folded(word), wanted);
    if (truth === null) doubt = true;
    if (truth) found++;
    else if (!mayBeValue && !/^[-+]/.test(word.text) && truth !== null) break;
    mayBeValue = truth === null || (isOption(word.text) && !word.text.includes("="));
  }
  return found === operands.length || (doubt ? null : false);
}

/** The same command however it is spelt: by any path, and with its options in any order or place. */
export function amountsTo([program = "", ...rest]: string[], ignoreCase: boolean): WordsTest {
  const name = programName({ text: program, known: true });
  const options = rest.filter(isOption);
  const operands = rest.filter((text) => !isOption(text)).map(foldCase);
  return (words) => {
    const [first] = words;
    if (!first) return false;
    const actual = programName(first);
    if (!first.known && actual.includes("*")) return equals({ text: actual, known: false }, name);
    if (actual !== name) return false;
    const args = words.slice(1);
    const truths = [
      hasOperands(args, operands),
      ...options.map((option) => hasOption(args, option, ignoreCase)),
    ];
    return every(truths, (truth) => truth);
  };
}
