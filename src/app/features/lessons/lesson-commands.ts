import { LESSONS } from "../../../examples/lessons/catalogue.ts";
import type { Command, Commands } from "../../commands/command.ts";
import { openLesson } from "../files/open.ts";
import { openLessonEditor } from "./authoring.ts";

export const lessonCommands = {
  "write-lesson": { label: "Write a lesson", run: openLessonEditor },
} satisfies Commands;

export const shippedLessonCommands: Record<`lesson-${string}`, Command> = Object.fromEntries(
  LESSONS.map(({ id, title, load }) => [
    `lesson-${id}`,
    { label: title, inBackground: true, run: () => openLesson(title, load) },
  ]),
);
