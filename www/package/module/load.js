/**
 * The WebAssembly comes as a text inside a script. Every bundler carries that as it is, where each
 * has its own way with a file, and it starts without the top-level `await` that some refuse.
 *
 * @param {string} base64
 * @returns {Uint8Array}
 */
export function bytesOf(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let index = 0; index < letters.length; index += 1) bytes[index] = letters.charCodeAt(index);
  return bytes;
}
