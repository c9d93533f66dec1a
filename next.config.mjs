/** @type {import("next").NextConfig} */
export default {
  distDir: process.env.NEXT_DIST_DIR ?? ".next",
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // `npm run typecheck` checks types, so a first start need not. Next rewrites any tsconfig that extends no other.
  typescript: { ignoreBuildErrors: true, tsconfigPath: "tsconfig.next.json" },
  // A route loads at its first request, so that a start does not wait for all of them.
  experimental: { preloadEntriesOnStart: false },
  turbopack: { root: import.meta.dirname },
};
