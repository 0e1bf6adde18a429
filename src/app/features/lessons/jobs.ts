export { gradeAnswer } from "../../../core/analysis/lessons/grading.ts";
export { interpolateLiveValues } from "../../../core/analysis/lessons/live-values.ts";
