/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // The development server would otherwise write files into the checkout.
  agentRules: false,
  // Its badge would cover the vote bar. Errors still show.
  devIndicators: false,
  // Whatever previews a link must find the title in the head, and not streamed in later.
  htmlLimitedBots: /.*/,
  // These load WebAssembly or hold state that the command's bundle shares, so Node must load them itself.
  serverExternalPackages: ["web-tree-sitter", "shiki", "pg-boss", "pino"],
  // `npm run check` does this, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: { authInterrupts: true },
  webpack(config, { dev, isServer }) {
    if (dev || isServer) return config;
    // What many pages use goes into one file. A layout and its page would otherwise each bring a copy.
    config.optimization.splitChunks.cacheGroups.shared = { name: "shared", minChunks: 4 };
    return config;
  },
};
