/**
 * Starts a WebAssembly module: from the disk in Node, and from the network in a browser.
 *
 * @param {(source: {module_or_path: URL | Uint8Array}) => Promise<unknown>} start
 * @param {URL} address
 * @returns {Promise<unknown>}
 */
export async function load(start, address) {
  if (address.protocol !== "file:") return start({ module_or_path: address });
  // In a variable, so that a bundler for browsers does not look for it.
  const name = "node:fs/promises";
  /** @type {{readFile(address: URL): Promise<Uint8Array>}} */
  const files = await import(/* webpackIgnore: true */ /* @vite-ignore */ name);
  return start({ module_or_path: await files.readFile(address) });
}
