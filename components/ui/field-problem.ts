const NAMES_A_FIELD = /^([a-z]\w*)(?:\.\w+)*: (.+)/s;

/** The server names a field as a program would. This names it by its label, and brings it into view. */
export function pointAtField(form: HTMLFormElement, message: string): string {
  const [, name, problem] = NAMES_A_FIELD.exec(message) ?? [];
  if (!name || !problem) return message;
  const field = form.querySelector<HTMLElement>(`[name="${name}"]:not([type=hidden])`);
  field?.closest("details")?.setAttribute("open", "");
  field?.focus();
  const label = field?.ariaLabel ?? field?.closest("label")?.querySelector("span")?.textContent;
  const isSentence = /^\p{Lu}/u.test(problem);
  if (!label) return isSentence ? problem : `The ${name.replace(/[A-Z]/g, " $&").toLowerCase()} ${problem}`;
  return isSentence ? `${label}: ${problem}` : `“${label}” ${problem}`;
}
