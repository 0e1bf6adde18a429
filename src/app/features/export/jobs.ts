export { writeBeliefsCsv, writeTableCsv } from "../../../core/export/csv.ts";
export { drawFigure } from "../../../core/export/draw-figure.ts";
