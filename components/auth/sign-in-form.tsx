"use client";
import type { ReactNode } from "react";
import { Field, Input } from "@/components/ui/field";
import { Form, type FormValues } from "@/components/ui/form";
import { PasswordField } from "./password-field";
import { startSession } from "./session";

async function signIn({ text, raw }: FormValues): Promise<void> {
  await startSession(text("email"), raw("password"));
  const next = new URLSearchParams(location.search).get("next") ?? "/";
  // Put after this origin, a path cannot lead to another site.
  location.assign(location.origin + (next.startsWith("/") ? next : "/"));
}

export function SignInForm(): ReactNode {
  return (
    <Form wide submit="Sign in" onSubmit={signIn}>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required autoFocus />
      </Field>
      <PasswordField />
    </Form>
  );
}
