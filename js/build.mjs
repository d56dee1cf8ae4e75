// Bundles each widget, and a room's page, into the Python package. `node build.mjs NAME…` builds only those named.
// With --check it writes nothing, and fails if a committed file differs from what the source builds.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { locales, localesWithout } from "./locales.mjs";

const OUT = "../modernart_widget/widget/static";
const checking = process.argv.includes("--check");
const wanted = process.argv.slice(2).filter((word) => word !== "--check");
const widgets = readdirSync("src").filter((name) => existsSync(`src/${name}/main.tsx`));
const languages = Object.keys(locales);

const NOT_ON_A_DEVICE = ["causes", "files", "lecture", "live", "projector"];
/** `without` names the files of strings that a bundle has no use for. Older phones cannot read nested CSS. */
const BUNDLES = {
  table: { without: ["chart", "classroom", "lecture", "live", "projector", "room"] },
  classroom: { without: ["coach", "live", "projector", "room"] },
  room: { without: NOT_ON_A_DEVICE },
  page: { entry: "src/room/page/main.ts", without: NOT_ON_A_DEVICE, browsers: ["safari16.4", "chrome111"] },
};

/** `import locales from "all-locales"` gives every language in src/locales, so a new one is one folder. */
const allLocales = (without) => ({
  name: "all-locales",
  setup(bundler) {
    bundler.onResolve({ filter: /^all-locales$/ }, ({ path }) => ({ path, namespace: "locales" }));
    bundler.onLoad({ filter: /.*/, namespace: "locales" }, () => ({
      contents: JSON.stringify(localesWithout(without)),
      loader: "json",
    }));
  },
});

/** A style sheet is imported as text, because it lives in the shadow root. */
const cssAsText = (target) => ({
  name: "css-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const sheet = await build({ entryPoints: [path], bundle: true, minify: true, write: false, target });
      return { contents: sheet.outputFiles[0].text, loader: "text" };
    });
  },
});

async function bundle(name, { entry = `src/${name}/main.tsx`, without = [], browsers = [] }) {
  const { outputFiles } = await build({
    entryPoints: { [name]: entry },
    outdir: OUT,
    write: false,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    banner: { js: "/* Built from js/src. Includes Preact: see THIRD-PARTY.txt beside this file. */" },
    plugins: [allLocales(without), cssAsText(browsers)],
  });
  return outputFiles[0];
}

const names = [...widgets, "page"].filter((name) => wanted.length === 0 || wanted.includes(name));
const outputFiles = await Promise.all(names.map((name) => bundle(name, BUNDLES[name] ?? {})));
const licence = readFileSync("node_modules/preact/LICENSE", "utf8");
const files = [
  ...outputFiles,
  { path: "../modernart_widget/wire/languages.json", text: `${JSON.stringify(languages)}\n` },
  {
    path: "../modernart_widget/bots/coach/english.json",
    text: readFileSync("src/locales/en/coach.json", "utf8"),
  },
  { path: `${OUT}/THIRD-PARTY.txt`, text: `The bundles in this folder include Preact.\n\n${licence}` },
];
for (const { path, text } of files) {
  if (!checking) writeFileSync(path, text);
  else if (!existsSync(path) || readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date. Run \`npm run build\` in js/, and commit it.`);
    process.exitCode = 1;
  }
}
