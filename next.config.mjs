/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // The server calls the API handlers itself, so Next need not load its own copy of each.
  experimental: { preloadEntriesOnStart: false },
  images: { unoptimized: true },
  redirects: async () => [{ source: "/approvals", destination: "/", permanent: false }],
  // `npm test` runs the type checker; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
};
