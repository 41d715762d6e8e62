import { decodeText } from "../../../io/encoding";
import { addRun, type Loci } from "../sites/loci";

export class LociBuilder {
  private contigs: Loci["contigs"] = [];
  private positions: number[] = [];
  private lastName: Uint8Array = new Uint8Array(0);

  add(name: string, position: number): void {
    addRun(this.contigs, name, 1);
    this.positions.push(position);
  }

  /** The same for a name in `text`, which is decoded only when it changes. */
  addFromText(text: Uint8Array, from: number, to: number, position: number): void {
    const { lastName, contigs } = this;
    let same = contigs.length > 0 && to - from === lastName.length;
    for (let at = from; same && at < to; at++) same = text[at] === lastName[at - from];
    if (!same) this.lastName = Uint8Array.from(text.subarray(from, to));
    this.add(same ? contigs[contigs.length - 1].name : decodeText(this.lastName), position);
  }

  /** Hands over what was added, and starts afresh. */
  take(): Loci {
    const loci = { contigs: this.contigs, positions: Float64Array.from(this.positions) };
    this.contigs = [];
    this.positions = [];
    return loci;
  }
}
