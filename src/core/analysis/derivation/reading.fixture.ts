/** Every block of a derivation, including those inside collapsed blocks. */
export function getBlocks({ steps }) {
  const open = (block) => (block.type === "fold" ? block.blocks.flatMap(open) : [block]);
  return steps.flatMap((step) => step.blocks.flatMap(open));
}

export function getLines(outcome) {
  return getBlocks(outcome).flatMap((block) => block.lines ?? []);
}

export function getFormulas(outcome) {
  const formulas = getLines(outcome).map(({ left = "", right }) => `${left} = ${right}`);
  JSON.stringify(outcome.steps, (key, value) => {
    if (key === "tex") formulas.push(value);
    return value;
  });
  return formulas;
}

/** The value of a formula that holds only numbers, sums, products and fractions; otherwise undefined. */
export function evaluateTex(tex) {
  const plain = tex
    .replaceAll("{,}", "")
    .replace(/\{([\d.]+) \\cdot 10\^\{(-?\d+)\}\}/g, "$1e$2")
    .replace(/\\t?frac\{(.*?)\}\{(.*?)\}/g, (_, a, b) => String(a / b))
    .replaceAll("\\times", "*")
    .replace(/[{}]/g, "");
  if (!/^[\d.e+* -]+$/.test(plain)) return undefined;
  return plain.split(" + ").reduce((sum, term) => sum + term.split("*").reduce((a, b) => a * b, 1), 0);
}

/** The equations as plain text, one per line. */
export function getPlainTextLines(outcome) {
  return getLines(outcome).map(({ left = "", right }) =>
    `${left} = ${right}`
      .replace(/\\,|\\allowbreak/g, " ")
      .replace(/\\t?frac\{([\d.]+)\}\{([\d.]+)\}/g, "$1/$2")
      .replace(/\\text(bf)?|[{}]/g, "")
      .replaceAll(" \\mid ", "|")
      .replaceAll("\\neg ", "¬")
      .replaceAll("\\times", "×")
      .replace(/ +/g, " ")
      .trim(),
  );
}
