/** Computes once for each object. A step leaves all that it does not change the very same objects. */
export function remembered<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, Value>();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key)!;
}
