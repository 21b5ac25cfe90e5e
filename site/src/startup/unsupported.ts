/** Why this browser cannot run C++, if browser-check.js found that it cannot. The page says so. */
export function whyUnsupported(): string | undefined {
  return document.documentElement.dataset.unsupported;
}
