/** Drivers type names by hand, so case and spaces must not matter. */
export function tidyName(name: string): string {
  return name.trim().toLowerCase().replaceAll(" ", "-");
}

export function forMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
