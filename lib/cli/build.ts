// Assembles dist/: the bundled command and, unless --command-only, the server that `next build` left.
import { cpSync, rmSync } from "node:fs";
import { build } from "esbuild";

const commandOnly = process.argv.includes("--command-only");
if (!commandOnly) rmSync("dist", { recursive: true, force: true });

await build({
  entryPoints: { callboard: "lib/cli/main.ts" },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  // Bundled CommonJS packages require Node's own modules.
  banner: {
    js: 'import { createRequire as __cr } from "node:module"; const require = __cr(import.meta.url);',
  },
});

if (!commandOnly) {
  cpSync(".next/standalone", "dist/server", {
    recursive: true,
    dereference: true,
    filter: (path) => !/[\\/]\.env[^\\/]*$/.test(path),
  });
  cpSync(".next/static", "dist/server/.next/static", { recursive: true });
  cpSync("public", "dist/server/public", { recursive: true });
}
