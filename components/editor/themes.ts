import type { editor } from "monaco-editor/editor";

// Monaco takes only literal colours. These are the page's, from globals.css.
const PALETTES = {
  light: {
    base: "vs",
    surface: "#ffffff",
    sunken: "#f1f3f6",
    ink: "#181c24",
    muted: "#596273",
    key: "#2846b8",
    string: "#0f6b4f",
    literal: "#9a4508",
  },
  dark: {
    base: "vs-dark",
    surface: "#171a20",
    sunken: "#1f232b",
    ink: "#e6e9ef",
    muted: "#9ba4b5",
    key: "#a4b6ff",
    string: "#7fd6b2",
    literal: "#f2b279",
  },
} as const;

export function defineThemes(api: typeof editor): void {
  for (const [name, { base, surface, sunken, ink, muted, key, string, literal }] of Object.entries(
    PALETTES,
  )) {
    const colours = {
      "": ink,
      "string.key.json": key,
      "string.value.json": string,
      "keyword.json": literal,
      keyword: key,
      string,
      number: literal,
      comment: muted,
      delimiter: muted,
      "type.identifier": ink,
    };
    api.defineTheme(`callboard-${name}`, {
      base,
      inherit: true,
      rules: Object.entries(colours).map(([token, foreground]) => ({ token, foreground })),
      colors: {
        "editor.background": surface,
        "editor.lineHighlightBackground": sunken,
        "editor.lineHighlightBorder": sunken,
        "editorLineNumber.foreground": muted,
        "editorLineNumber.activeForeground": ink,
        "editorIndentGuide.background1": sunken,
        ...Object.fromEntries([1, 2, 3].map((level) => [`editorBracketHighlight.foreground${level}`, muted])),
      },
    });
  }
}
