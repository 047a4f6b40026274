import type { ReactNode } from "react";
import { Form } from "@/components/form/form";
import type { SignInMethods } from "@/lib/features/access/sign-in-methods";

interface ChoiceProps {
  methods: SignInMethods;
  onSignOn: () => Promise<void>;
  /** The password form. */
  children: ReactNode;
}

/** Single sign-on, the password form, or one above the other. */
export function MethodChoice({
  methods: { provider, passwords },
  onSignOn,
  children,
}: ChoiceProps): ReactNode {
  return (
    <>
      {provider && (
        <Form
          wide
          variant={passwords ? "secondary" : "primary"}
          submit={`Continue with ${provider}`}
          onSubmit={onSignOn}
        />
      )}
      {provider && passwords && (
        <p className="my-4 flex items-center gap-3 text-[13px] text-muted before:flex-1 before:border-t before:border-edge after:flex-1 after:border-t after:border-edge">
          or
        </p>
      )}
      {passwords && children}
    </>
  );
}
