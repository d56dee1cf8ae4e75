// Bundles each widget into the Python package. `node build.mjs NAME…` builds only those named.
// With --check it writes nothing, and fails if a committed file differs from what the source builds.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { locales } from "./locales.mjs";

const OUT = "../modernart_widget/widget/static";
const checking = process.argv.includes("--check");
const wanted = process.argv.slice(2).filter((word) => word !== "--check");
const widgets = readdirSync("src").filter((name) => existsSync(`src/${name}/main.tsx`));
const languages = Object.keys(locales);

/** `import locales from "all-locales"` gives every language in src/locales, so a new one is one folder. */
const allLocales = {
  name: "all-locales",
  setup(bundler) {
    bundler.onResolve({ filter: /^all-locales$/ }, ({ path }) => ({ path, namespace: "locales" }));
    bundler.onLoad({ filter: /.*/, namespace: "locales" }, () => ({
      contents: JSON.stringify(locales),
      loader: "json",
    }));
  },
};

/** A style sheet is imported as text, because it lives in the shadow root. */
const cssAsText = {
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const sheet = await build({ entryPoints: [path], bundle: true, minify: true, write: false });
      return { contents: sheet.outputFiles[0].text, loader: "text" };
    });
  },
};

const { outputFiles } = await build({
  entryPoints: Object.fromEntries(
    widgets
      .filter((name) => wanted.length === 0 || wanted.includes(name))
      .map((name) => [name, `src/${name}/main.tsx`]),
  ),
  outdir: OUT,
  write: false,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  banner: { js: "/* Built from js/src. Includes Preact: see THIRD-PARTY.txt beside this file. */" },
  plugins: [allLocales, cssAsText],
});
const licence = readFileSync("node_modules/preact/LICENSE", "utf8");
const files = [
  ...outputFiles,
  { path: "../modernart_widget/wire/languages.json", text: `${JSON.stringify(languages)}\n` },
  { path: `${OUT}/THIRD-PARTY.txt`, text: `The bundles in this folder include Preact.\n\n${licence}` },
];
for (const { path, text } of files) {
  if (!checking) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date. Run \`npm run build\` in js/, and commit it.`);
    process.exitCode = 1;
  }
}
