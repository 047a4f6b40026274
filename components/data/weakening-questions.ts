import type { Weakening } from "@/lib/features/policies/weakening/schema";

export interface Question {
  id: number;
  weakening: Weakening;
  answer: (accepted: boolean) => void;
}

let questions: Question[] = [];
let lastId = 0;
const listeners = new Set<() => void>();

function setQuestions(next: Question[]): void {
  questions = next;
  for (const listener of listeners) listener();
}

/** Resolves once the person has answered in the dialog. Several questions wait their turn. */
export function askToConfirm(weakening: Weakening): Promise<boolean> {
  return new Promise((resolve) => {
    const id = ++lastId;
    const answer = (accepted: boolean): void => {
      setQuestions(questions.filter((question) => question.id !== id));
      resolve(accepted);
    };
    setQuestions([...questions, { id, weakening, answer }]);
  });
}

export const openQuestion = (): Question | undefined => questions[0];

export function onQuestions(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
