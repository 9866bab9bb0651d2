"use client";

import { type FormEvent, type ReactNode, startTransition, useActionState } from "react";
import { CopyButton } from "./copy-button";
import { Notice } from "./notice";

/** `secret` is a link or a token that is shown only this once. */
export type FormState = { message?: string; secret?: string; error?: { code: string; message: string } };
export type FormAction = (previous: FormState, form: FormData) => Promise<FormState>;

type Props = {
  action: FormAction;
  submit: ReactNode;
  hidden?: Record<string, string | number>;
  isPrimary?: boolean;
  /** Puts the button beside the fields, instead of under them. */
  isInline?: boolean;
  children?: ReactNode;
};

/** A form that runs a server action and announces how it went. */
export function ActionForm({ action, submit, hidden = {}, isPrimary, isInline, children }: Props) {
  const [{ message, secret, error }, dispatch, isPending] = useActionState(action, {});
  // Left to itself, React would empty the fields, even after an error.
  function keepFields(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    startTransition(() => dispatch(form));
  }
  return (
    <form action={dispatch} onSubmit={keepFields} className="flex flex-col gap-2 print:hidden">
      {Object.entries(hidden).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <div className={isInline ? "flex flex-wrap items-end gap-2" : "flex flex-col gap-3"}>
        {children}
        <div className="flex flex-wrap items-center">
          <button
            type="submit"
            disabled={isPending}
            className={isPrimary ? "button button-primary" : "button"}
          >
            {submit}
          </button>
          <output className="text-muted not-empty:ml-2">{isPending ? "Working…" : message}</output>
        </div>
      </div>
      {secret && !isPending && (
        <div className="flex gap-2">
          <input
            readOnly
            value={secret}
            aria-label="Shown only once"
            className="field flex-1 font-mono text-xs"
          />
          <CopyButton text={secret} />
        </div>
      )}
      {error && !isPending && <Notice kind="error">{error.message}</Notice>}
    </form>
  );
}
