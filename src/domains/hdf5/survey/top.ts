/** Keeps the `size` items with the highest scores, and of equal ones the earliest. */
export class TopItems<Item> {
  private readonly entries: { score: number; item: Item }[] = [];

  constructor(private readonly size: number) {}

  offer(score: number, item: Item): void {
    const { entries, size } = this;
    if (entries.length === size && score <= entries[size - 1].score) return;
    entries.push({ score, item });
    entries.sort((a, b) => b.score - a.score).splice(size);
  }

  get items(): Item[] {
    return this.entries.map(({ item }) => item);
  }
}
