/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  images: { unoptimized: true },
  // `npm test` runs the type checker; a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
};
