import { expect, test } from "vitest";
import { withErrorLocation } from "./input-error.ts";
import { parseNumber } from "./number-parser.ts";

test("nested locations are prefixed, and the code and parameters are kept", () => {
  const parseAt = (location, action) => () => withErrorLocation(() => location, action);
  const parseCell = parseAt("row 2", () => parseNumber("1/0"));
  expect(parseAt("Rain", parseCell)).toThrow(
    expect.objectContaining({
      message: 'Rain: row 2: "1/0" divides by zero.',
      code: "invalid-number",
      parameters: { text: "1/0", location: "Rain: row 2" },
    }),
  );
});
