import { strToU8, zipSync } from "fflate";

const createCellXml = (value, address) => {
  if (value === null) return "";
  if (value.xml) return `<c r="${address}" ${value.attributes ?? ""}>${value.xml}</c>`;
  if (typeof value !== "string")
    return `<c r="${address}"${typeof value === "boolean" ? ' t="b"' : ""}><v>${Number(value)}</v></c>`;
  if (value.startsWith("#")) return `<c r="${address}" t="e"><f>1/0</f><v>${value}</v></c>`;
  return `<c r="${address}" t="inlineStr"><is><t>${value}</t></is></c>`;
};

const createRowXml = (cells, row) =>
  `<row r="${row + 1}">${cells.map((value, i) => createCellXml(value, String.fromCharCode(65 + i) + (row + 1))).join("")}</row>`;

/**
 * An .xlsx file from rows by sheet name. A text that starts with # is an error value; rows given as text are XML.
 * Style n has the format `patterns[n - 1]`, a pattern or a built-in id.
 */
export function workbook(sheets, { patterns = [], merged = [], sharedStrings = "", date1904 = false } = {}) {
  const names = Object.keys(sheets);
  const each = (write) => names.map(write).join("");
  const schemas = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${schemas}"><workbookPr date1904="${date1904}"/><sheets>${each((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, i) => `<Relationship Id="r${i}" Type="${schemas}/worksheet" Target="worksheets/${i}.xml"/>`)}<Relationship Id="a" Type="${schemas}/styles" Target="styles.xml"/><Relationship Id="b" Type="${schemas}/sharedStrings" Target="/xl/strings.xml"/></Relationships>`,
    "xl/styles.xml": `<styleSheet><numFmts>${patterns.map((pattern, i) => `<numFmt numFmtId="${200 + i}" formatCode='${pattern}'/>`).join("")}</numFmts><cellXfs><xf/>${patterns.map((pattern, i) => `<xf numFmtId="${typeof pattern === "number" ? pattern : 200 + i}"/>`).join("")}</cellXfs></styleSheet>`,
    "xl/strings.xml": `<sst>${sharedStrings}</sst>`,
  };
  for (const [i, rows] of Object.values(sheets).entries())
    parts[`xl/worksheets/${i}.xml`] =
      `<worksheet><sheetData>${rows.map?.(createRowXml).join("") ?? rows}</sheetData><mergeCells>${merged.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells></worksheet>`;
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
