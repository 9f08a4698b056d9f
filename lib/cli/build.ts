// Assembles dist/: the bundled command and, unless --command-only, the server that `next build` left.
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { build, type Plugin } from "esbuild";
import vocabulary from "gpt-tokenizer/bpeRanks/o200k_base";

const commandOnly = process.argv.includes("--command-only");
rmSync(commandOnly ? "dist/chunks" : "dist", { recursive: true, force: true });

// Reading the 200,000 tokens as JSON takes about half as long as compiling them as a module.
const vocabularyAsJson: Plugin = {
  name: "vocabulary-as-json",
  setup({ onLoad, onEnd }) {
    onLoad({ filter: /bpeRanks[\\/]o200k_base\.js$/ }, () => ({
      contents:
        'export default JSON.parse(require("node:fs").readFileSync(new URL("vocabulary.json", import.meta.url), "utf8"))',
    }));
    onEnd(() => writeFileSync("dist/chunks/vocabulary.json", JSON.stringify(vocabulary)));
  },
};

await build({
  entryPoints: { callboard: "lib/cli/main.ts", "chunks/sandbox-worker": "lib/cli/sandbox-worker.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  platform: "node",
  target: "node20",
  plugins: [vocabularyAsJson],
  mainFields: ["module", "main"],
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: 'import { createRequire as __cr } from "node:module"; const require = __cr(import.meta.url);',
  },
});
// QuickJS looks for its WebAssembly beside the chunk that loads it.
cpSync(
  new URL(import.meta.resolve("@jitl/quickjs-wasmfile-release-sync/wasm")),
  "dist/chunks/emscripten-module.wasm",
);

if (!commandOnly) {
  cpSync(".next/standalone", "dist/server", {
    recursive: true,
    dereference: true,
    filter: (path) => !/[\\/]\.env[^\\/]*$/.test(path),
  });
  cpSync(".next/static", "dist/server/.next/static", { recursive: true });
  cpSync("public", "dist/server/public", { recursive: true });
}
