/** The values of Python's literals, and back. */
import { make, type NodeOf, type Span } from "./tree";

// prettier-ignore
const ESCAPES: Partial<Record<string, string>> = {
  "\n": "", "\\": "\\", "'": "'", '"': '"', a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v",
};

export function numberLiteral(span: Span, text: string): NodeOf<"Constant"> {
  const digits = text.replaceAll("_", "").toLowerCase();
  const type = digits.endsWith("j") ? "complex" : /^0x|^[^.e]*$/.test(digits) ? "int" : "float";
  return make("Constant", span, { type, value: Number(digits.replace("j", "")) });
}

/** Of strings that stand side by side. A character given by its name, `\N{…}`, stays as written. */
export function stringLiteral(span: Span, texts: string[]): NodeOf<"Constant"> {
  const type = /^r?b/i.test(texts[0]) ? "bytes" : "str";
  const values = texts.map((text) => {
    const [opening, prefix, quote] = /^(\w*)("""|'''|"|')/.exec(text)!;
    const body = text.slice(opening.length, -quote.length).replace(/\r\n?/g, "\n");
    if (/r/i.test(prefix)) return body;
    return body.replace(/\\([0-7]{1,3}|x\w{2}|u\w{4}|U\w{8}|[^])/g, (whole, code: string) => {
      if (/^[0-7]/.test(code)) return String.fromCharCode(parseInt(code, 8));
      if (code.length === 1) return ESCAPES[code] ?? whole;
      if (type === "bytes" && code[0] !== "x") return whole;
      const point = parseInt(code.slice(1), 16);
      return point <= 0x10ffff ? String.fromCodePoint(point) : whole;
    });
  });
  return make("Constant", span, { type, value: values.join("") });
}

/** A string as Python's `repr` writes it. */
export function repr(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  const body = text.replace(/[\\'\p{C}\p{Z}]/gu, (character) => {
    if (character === "\\" || character === quote) return `\\${character}`;
    if (character === " " || character === "'") return character;
    const short = ["t", "n", "r"].find((letter) => ESCAPES[letter] === character);
    const point = character.codePointAt(0)!;
    const [letter, width] = point < 0x100 ? ["x", 2] : point < 0x10000 ? ["u", 4] : ["U", 8];
    return `\\${short ?? letter + point.toString(16).padStart(width, "0")}`;
  });
  return quote + body + quote;
}
