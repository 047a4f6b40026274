"use client";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { TextField } from "@/components/form/fields";
import { Form } from "@/components/form/form";
import { Notice } from "@/components/ui/notice";
import type { SignInMethods } from "@/lib/features/access/sign-in-methods";
import { MethodChoice } from "./method-choice";
import { PasswordField } from "./password-field";
import { describeProblem, startSession, startSignOn } from "./session";

const EMPTY = { email: "", password: "" };

/** After a refusal, next-auth hands the address back whole, as `callbackUrl`. */
function destination(): string {
  const search = new URLSearchParams(location.search);
  const next = search.get("next") ?? search.get("callbackUrl")?.replace(location.origin, "") ?? "/";
  // Put after this origin, a path cannot lead to another site.
  return location.origin + (next.startsWith("/") ? next : "/");
}

async function signIn({ email, password }: typeof EMPTY): Promise<void> {
  await startSession(email, password);
  location.assign(destination());
}

export function SignInForm({ methods }: { methods: SignInMethods }): ReactNode {
  const problem = useSearchParams().get("error");
  return (
    <>
      {problem && (
        <div className="mb-4">
          <Notice tone="bad">{describeProblem(problem)}</Notice>
        </div>
      )}
      <MethodChoice methods={methods} onSignOn={() => startSignOn(destination())}>
        <Form wide submit="Sign in" present={EMPTY} onSubmit={({ values }) => signIn(values)}>
          <TextField
            name="email"
            label="Email"
            type="email"
            autoComplete="username"
            required
            autoFocus={!methods.provider}
          />
          <PasswordField />
        </Form>
        <p className="mt-4 text-[13px] text-muted">
          Lost your password? Whoever runs this server can set a new one with{" "}
          <code className="text-xs">holdpoint member reset-password</code>.
        </p>
      </MethodChoice>
    </>
  );
}
