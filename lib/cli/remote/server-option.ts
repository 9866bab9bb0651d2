import { InvalidArgumentError, Option } from "commander";

export const serverOption = (): Option =>
  new Option(
    "--server <url>",
    "use that site, with the token in VETBOARD_TOKEN, and open no database",
  ).argParser(originOf);

function originOf(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin;
  throw new InvalidArgumentError("Give the site's address with no path, like https://vetboard.example.org.");
}
