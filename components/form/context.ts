import { createContext, use } from "react";
import type { Issue } from "@/lib/base/wire/validate";
import { isAbout } from "./issues";
import type { Draft } from "./use-draft";

export interface FormState {
  draft: Draft<Record<string, unknown>>;
  issues: Issue[];
  /** Says that a field shows its own errors and conflicts, until the returned function is called. */
  claim: (name: string) => () => void;
}

export const FormContext = createContext<FormState | null>(null);

export function useForm(): FormState {
  const form = use(FormContext);
  if (!form) throw new Error("A bound field must be inside a Form.");
  return form;
}

export interface BoundField<V> {
  value: V;
  set: (value: V) => void;
  invalid: boolean;
}

export function useField<V>(name: string, options?: { writeOnly?: boolean }): BoundField<V> {
  const { draft, issues } = useForm();
  return {
    value: draft.values[name] as V,
    set: (value) => draft.set({ [name]: value }, options),
    invalid: issues.some((issue) => isAbout(issue, name)),
  };
}
