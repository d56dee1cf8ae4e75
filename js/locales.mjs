// Reads src/locales: a folder for each language, with a file of strings for each part of the front end.
import { readdirSync, readFileSync } from "node:fs";

function read(language) {
  const files = readdirSync(`src/locales/${language}`).sort();
  const parts = files.map((file) => JSON.parse(readFileSync(`src/locales/${language}/${file}`, "utf8")));
  const strings = Object.assign({}, ...parts);
  const twice = Object.keys(strings).filter((key) => parts.filter((part) => key in part).length > 1);
  if (twice.length > 0) throw new Error(`In two files of src/locales/${language}: ${twice.join(", ")}`);
  return strings;
}

export const locales = Object.fromEntries(
  readdirSync("src/locales")
    .sort()
    .map((language) => [language, read(language)]),
);
