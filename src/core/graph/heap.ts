/** A binary min-heap. */
export class Heap<T> {
  private readonly keys: number[] = [];
  private readonly items: T[] = [];

  get size(): number {
    return this.items.length;
  }

  get minKey(): number {
    return this.keys[0];
  }

  push(item: T, key: number): void {
    const { keys, items } = this;
    let index = items.length;
    for (let parent = (index - 1) >> 1; index > 0 && keys[parent] > key; index = parent, parent = (index - 1) >> 1) {
      keys[index] = keys[parent];
      items[index] = items[parent];
    }
    keys[index] = key;
    items[index] = item;
  }

  /** The heap must not be empty. */
  pop(): T {
    const { keys, items } = this;
    const minItem = items[0];
    const last = items.length - 1;
    let index = 0;
    for (let child = 1; child < last; index = child, child = 2 * index + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= keys[last]) break;
      keys[index] = keys[child];
      items[index] = items[child];
    }
    keys[index] = keys[last];
    items[index] = items[last];
    keys.pop();
    items.pop();
    return minItem;
  }
}
