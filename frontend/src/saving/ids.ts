/** An id that no other tab or browser chooses too. `randomUUID` would need HTTPS. */
export function freshId(prefix: string): string {
  const [bits] = crypto.getRandomValues(new BigUint64Array(1));
  return prefix + (bits! >> 12n).toString(36);
}
