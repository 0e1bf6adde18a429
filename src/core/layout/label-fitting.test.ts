import { describe, expect, test } from "vitest";
import { areOverlapping, containsBox } from "./geometry.ts";
import { createAbbreviator, splitWords } from "./label-abbreviation.ts";
import { fitLabels, LABEL } from "./label-fitting.ts";

const TITLES = ["systolic", "diastolic"].flatMap((phase) =>
  ["left", "right"].flatMap((side) => [1, 2, 11].map((visit) => `Blood pressure ${phase} ${side} arm visit ${visit}`)),
);

function fitGrid(titles, pitch, obstacles = []) {
  const requests = titles.map((title, index) => ({
    title,
    box: { x: pitch.x * (index % 4), y: pitch.y * Math.floor(index / 4), width: 50, height: 24 },
    reserved: { width: 4, height: 8 },
  }));
  const typesetter = { measureText: (text) => 0.55 * text.length, abbreviate: createAbbreviator(titles) };
  return { requests, labels: fitLabels(requests, obstacles, 13, typesetter) };
}

describe("abbreviation", () => {
  test("words end at spaces, underscores, camel case and numbers", () => {
    expect(splitWords("VISCloudCov_left arm12")).toEqual(["VIS", "Cloud", "Cov_", "left ", "arm", "12"]);
  });

  test("shared words are dropped first, and no form can be read as another title", () => {
    const abbreviate = createAbbreviator(TITLES);
    expect(abbreviate(TITLES[0])).toContain("…systolic left…visit 1");
    for (const title of TITLES)
      for (const form of abbreviate(title)) {
        const pattern = new RegExp(`^${form.replaceAll("…", ".*")}$`);
        expect(TITLES.filter((each) => pattern.test(each))).toEqual([title]);
      }
  });
});

describe("fitLabels", () => {
  test("a title that fits keeps its box and gets large type", () => {
    const { requests, labels } = fitGrid(["Rain", "Wind"], { x: 60, y: 30 });
    expect(labels[0]).toEqual({ box: requests[0].box, lines: ["Rain"], fontSize: 13 });
  });

  test("free space is used before a title is cut", () => {
    const { labels } = fitGrid(TITLES, { x: 140, y: 90 });
    expect(labels.map(({ lines }) => lines.join(""))).toEqual(TITLES);
  });

  test.each([66, 80, 100])("labels at a pitch of %i are distinct and cover nothing", (x) => {
    const obstacle = { x: 0, y: -30, width: 400, height: 26 };
    const { requests, labels } = fitGrid(TITLES, { x, y: 48 }, [obstacle]);
    expect(new Set(labels.map(({ lines }) => lines.join("")).filter(Boolean)).size).toBe(TITLES.length);
    for (const [index, { box, fontSize }] of labels.entries()) {
      expect(fontSize).toBeGreaterThanOrEqual(LABEL.minFontSize);
      expect(containsBox(box, requests[index].box)).toBe(true);
      const others = [obstacle, ...labels.slice(0, index).map((label) => label.box)];
      expect(others.filter((other) => areOverlapping(box, other))).toEqual([]);
    }
  });
});
