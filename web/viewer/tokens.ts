// Splits one line of IR into the parts that have a colour. theme.css has a class `ir-KIND` for each kind.

/** A name without its sigil, as a regular expression. */
export const NAME = String.raw`(?:"[^"]*"|[-\w$.]+)`;

const PATTERNS = {
  comment: ";.*",
  label: String.raw`(?<=^\s{0,8})${NAME}(?=:)`,
  local: `%${NAME}`,
  global: `@${NAME}`,
  string: `c?"[^"]*"`,
  metadata: String.raw`[!#][\w.]+`,
  type: String.raw`\b(?:i\d+|ptr|void|label|half|bfloat|float|double|x86_fp80|fp128)\b`,
  number: String.raw`-?\b(?:0x\w+|\d[\d.]*(?:e[-+]?\d+)?|true|false|null|undef|poison|zeroinitializer)\b`,
  opcode: String.raw`\b(?=[a-z])(?<=^\s{0,8}|= |tail )[a-z_]+\b`,
};

export type TokenKind = keyof typeof PATTERNS;
export const TOKEN_KINDS = Object.keys(PATTERNS) as TokenKind[];

const TOKEN = new RegExp(TOKEN_KINDS.map((kind) => `(${PATTERNS[kind]})`).join("|"), "g");

export interface Token {
  kind: TokenKind;
  start: number;
  text: string;
}

// Both are tried at one index only.
const BEFORE_TYPE =
  /(?<=[(]|[{] |\s(?:x|to|alloca|load|atomic|volatile|getelementptr|inbounds|nuw|nusw|phi|type) )/y;
const AFTER_TYPE = /\*| = type\b| (?:[%@({<}]|(?!to |unwind )[a-z])/y;

/** A struct and a value may have the same name. What stands around it tells them apart. */
export function isTypeName(line: string, start: number, end: number): boolean {
  BEFORE_TYPE.lastIndex = start;
  AFTER_TYPE.lastIndex = end;
  return AFTER_TYPE.test(line) || BEFORE_TYPE.test(line);
}

/** In order. What lies between them is plain. */
export function tokenize(line: string): Token[] {
  return Array.from(line.matchAll(TOKEN), (match) => {
    const kind = TOKEN_KINDS[match.indexOf(match[0], 1) - 1];
    const isType = kind === "local" && isTypeName(line, match.index, match.index + match[0].length);
    return { kind: isType ? "type" : kind, start: match.index, text: match[0] };
  });
}
