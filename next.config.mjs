/** @type {import("next").NextConfig} */
export default {
  distDir: process.env.NEXT_DIST_DIR ?? ".next",
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // `npm run typecheck` checks types, so a first start need not. Next rewrites any tsconfig that
  // extends no other.
  typescript: { ignoreBuildErrors: true, tsconfigPath: "tsconfig.next.json" },
  experimental: {
    // A route loads at its first request, so that a start does not wait for all of them.
    preloadEntriesOnStart: false,
    // Next would cache the icon inside the installed package.
    isrFlushToDisk: false,
  },
  turbopack: { root: import.meta.dirname },
};
