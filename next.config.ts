import type { NextConfig } from "next";

// React's development build needs eval. The production build never gets it.
const devEval = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";

const contentSecurityPolicy = [
  "default-src 'self'",
  `script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'${devEval}`,
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "worker-src 'self'",
  // A hosted page calls the user's own provider directly.
  "connect-src 'self' http: https:",
  "frame-ancestors 'none'",
  "base-uri 'none'",
  "form-action 'self'",
].join("; ");

const config: NextConfig = {
  output: "standalone",
  outputFileTracingRoot: process.cwd(),
  // Image resizing and next/font are not used, and would double the installed size.
  outputFileTracingExcludes: {
    "**": ["**/node_modules/sharp/**", "**/node_modules/@img/**", "**/capsize-font-metrics.json"],
  },
  images: { unoptimized: true },
  // Otherwise `next dev` writes an AGENTS.md.
  agentRules: false,
  experimental: {
    agentUpgrade: false,
    // A finished build can hang before it writes this cache, and an install builds only once.
    turbopackFileSystemCacheForBuild: false,
  },
  poweredByHeader: false,
  devIndicators: false,
  // `npm run check` runs the type checker.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "content-security-policy", value: contentSecurityPolicy },
        { key: "referrer-policy", value: "same-origin" },
        { key: "x-content-type-options", value: "nosniff" },
      ],
    },
  ],
};

export default config;
