// Reads src/locales: a folder for each language, with a file of strings for each part of the front end.
import { readdirSync, readFileSync } from "node:fs";

function read(language, without) {
  const files = readdirSync(`src/locales/${language}`)
    .sort()
    .filter((file) => !without.includes(file.replace(".json", "")));
  const parts = files.map((file) => JSON.parse(readFileSync(`src/locales/${language}/${file}`, "utf8")));
  const strings = Object.assign({}, ...parts);
  const twice = Object.keys(strings).filter((key) => parts.filter((part) => key in part).length > 1);
  if (twice.length > 0) throw new Error(`In two files of src/locales/${language}: ${twice.join(", ")}`);
  return strings;
}

/** Every language's strings, but those of the parts named. */
export const localesWithout = (parts) =>
  Object.fromEntries(
    readdirSync("src/locales")
      .sort()
      .map((language) => [language, read(language, parts)]),
  );

export const locales = localesWithout([]);
