/** Returns the 32-bit FNV-1a hash of `bytes`, as eight hex digits. */
export function hashBytes(bytes: Uint8Array): string {
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193), 0x811c9dc5);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
