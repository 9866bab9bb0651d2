"use client";

import { unstable_isUnrecognizedActionError, unstable_rethrow, usePathname } from "next/navigation";
import {
  type FormEvent,
  type ReactNode,
  useActionState,
  useLayoutEffect,
  useRef,
  useState,
  useTransition,
} from "react";
import { CopyButton } from "./copy-button";
import { editedData, followStored, showSaved } from "./edited-fields";
import { pointAtField } from "./field-problem";
import { Notice } from "./notice";
import { useIsHydrated } from "./use-is-hydrated";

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
  /** Sends only what was edited, so that it undoes nobody else's change. Its fields must have defaults, not values. */
  onlyEdited?: boolean;
  children?: ReactNode;
};

/** A form that runs a server action and announces how it went. Whatever fails, its fields keep their input. */
export function ActionForm({
  action,
  submit,
  hidden = {},
  isPrimary,
  isInline,
  onlyEdited,
  children,
}: Props) {
  // Until its script has loaded, the browser posts the whole form by itself.
  const [posted, post] = useActionState(action, {});
  const isHydrated = useIsHydrated();
  const [outcome, setOutcome] = useState<FormState & { sent?: FormData }>(posted);
  const [isPending, startSending] = useTransition();
  const [isEdited, setIsEdited] = useState(false);
  const { message, secret, error, sent } = outcome;

  const ref = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    if (onlyEdited && ref.current && sent) showSaved(ref.current, sent);
  }, [onlyEdited, sent]);
  useLayoutEffect(() => {
    if (onlyEdited && ref.current) followStored(ref.current);
  });

  // Left to itself, React would empty the fields after an error, and replace the page if the request failed.
  function send(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const data = onlyEdited ? editedData(form) : new FormData(form);
    setIsEdited(false);
    startSending(async () => {
      const { error, ...done } = await action({}, data).catch(explainNoAnswer);
      if (error?.code === "invalid_input") error.message = pointAtField(form, error.message);
      startSending(() => setOutcome(error ? { error } : { ...done, sent: data }));
    });
  }

  return (
    <form
      ref={ref}
      action={post}
      onSubmit={send}
      onInput={() => setIsEdited(true)}
      className="flex flex-col gap-2 print:hidden"
    >
      {Object.entries(hidden).map(([name, value]) => (
        <input key={name} type="hidden" name={name} value={value} />
      ))}
      <div className={isInline ? "flex flex-wrap items-end gap-2" : "flex flex-col gap-3"}>
        {children}
        <div className="flex flex-wrap items-center">
          <button
            type="submit"
            disabled={isPending || (onlyEdited && !isHydrated)}
            className={isPrimary ? "button button-primary" : "button"}
          >
            {submit}
          </button>
          <output className="text-muted not-empty:ml-2">
            {isPending ? "Working…" : (secret || !isEdited) && message}
          </output>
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
      {error && !isPending && (
        <Notice kind="error">
          {error.code === "unauthenticated" ? <SignInAgain message={error.message} /> : error.message}
        </Notice>
      )}
    </form>
  );
}

function explainNoAnswer(failure: unknown): FormState {
  // A redirect travels as an exception.
  unstable_rethrow(failure);
  const message = unstable_isUnrecognizedActionError(failure)
    ? "The site was upgraded after this page was opened. Copy what you typed, and reload the page."
    : "The server could not be reached, or is too busy. What you entered is still here, so try again in a moment.";
  return { error: { code: "unavailable", message } };
}

/** In another tab, so that this one keeps its input. */
function SignInAgain({ message }: { message: string }) {
  if (usePathname() === "/sign-in") return message;
  return (
    <>
      You are signed out.{" "}
      <a href="/sign-in" target="_blank" rel="noopener" className="underline">
        Sign in, in a new tab
      </a>
      , and then try again here.
    </>
  );
}
