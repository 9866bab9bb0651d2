export const LoadingBar = () => (
  <span className="fixed inset-x-0 top-0 z-50 h-0.5 bg-accent motion-safe:animate-pulse" />
);
