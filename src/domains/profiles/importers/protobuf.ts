/** The wire format of protocol buffers, as far as pprof uses it. Numbers are exact up to 2⁵³. */

export interface Field {
  number: number;
  value: number | Uint8Array;
}

export class BadMessage extends Error {}

class Cursor {
  at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  varint(): number {
    let value = 0;
    for (let scale = 1; scale < 2 ** 70 && this.at < this.bytes.length; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new BadMessage();
  }

  take(length: number): Uint8Array {
    if (this.at + length > this.bytes.length) throw new BadMessage();
    return this.bytes.subarray(this.at, (this.at += length));
  }
}

export function* fieldsOf(bytes: Uint8Array): Generator<Field> {
  for (const cursor = new Cursor(bytes); cursor.at < bytes.length;) {
    const key = cursor.varint();
    const [number, type] = [Math.floor(key / 8), key % 8];
    if (type !== 0 && type !== 2) throw new BadMessage();
    yield { number, value: type === 0 ? cursor.varint() : cursor.take(cursor.varint()) };
  }
}

export class Message {
  private readonly fields: Field["value"][][] = [];

  constructor(bytes: Uint8Array) {
    for (const { number, value } of fieldsOf(bytes))
      if (number < 32) (this.fields[number] ??= []).push(value);
  }

  /** A field that is left out is zero. */
  number(field: number): number {
    return this.numbers(field).at(-1) ?? 0;
  }

  /** Packed or not. */
  numbers(field: number): number[] {
    return (this.fields[field] ?? []).flatMap((value) => {
      if (typeof value === "number") return value;
      const numbers: number[] = [];
      for (const cursor = new Cursor(value); cursor.at < value.length;)
        numbers.push(cursor.varint());
      return numbers;
    });
  }

  parts(field: number): Uint8Array[] {
    return (this.fields[field] ?? []).filter((value) => typeof value !== "number");
  }

  messages(field: number): Message[] {
    return this.parts(field).map((bytes) => new Message(bytes));
  }
}
