// A field is edited while it differs from what is stored, which is the default that the server last rendered for it.

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const fieldsOf = (form: HTMLFormElement) => [...form.querySelectorAll<Field>("[name]:not([type=hidden])")];

const isCheckbox = (field: Field): field is HTMLInputElement & { type: "checkbox" } =>
  field.type === "checkbox";

const shownIn = (field: Field): string => (isCheckbox(field) ? String(field.checked) : field.value);

/** React passes a new default to neither a select nor a number field in focus, so those have `data-stored`. */
function storedIn(field: Field): string {
  if (isCheckbox(field)) return String(field.defaultChecked);
  if (field.dataset.stored !== undefined) return field.dataset.stored;
  if ("defaultValue" in field) return field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
}

function showStored(field: Field): void {
  if (isCheckbox(field)) field.checked = field.defaultChecked;
  else field.value = storedIn(field);
}

/** The hidden fields and the edited ones. A checkbox is "true" or "false". */
export function editedData(form: HTMLFormElement): FormData {
  const data = new FormData(form);
  for (const field of fieldsOf(form)) {
    if (shownIn(field) === storedIn(field)) data.delete(field.name);
    else data.set(field.name, shownIn(field));
  }
  return data;
}

const lastStored = new WeakMap<Field, string>();

/** Call it after each render. A field that was not edited then shows what is stored now. */
export function followStored(form: HTMLFormElement): void {
  for (const field of fieldsOf(form)) {
    if (shownIn(field) === lastStored.get(field) && shownIn(field) !== storedIn(field)) showStored(field);
    lastStored.set(field, storedIn(field));
  }
}

/** A field that was saved, and not edited since, shows what the server made of it. */
export function showSaved(form: HTMLFormElement, sent: FormData): void {
  for (const field of fieldsOf(form)) if (shownIn(field) === sent.get(field.name)) showStored(field);
}
