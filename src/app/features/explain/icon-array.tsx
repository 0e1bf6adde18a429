import { allocateIcons, type Count, formatFrequency, sumCounts } from "../../../core/analysis/frequencies/counts.ts";
import { formatCountWithNoun } from "../../../core/text/list-format.ts";
import { Exportable } from "../common/exportable.tsx";

/** Round for cases with the finding and square for those without; solid for those with the cause. */
const ICONS = {
  both: { outline: "m1 5a4 4 0 1 0 8 0a4 4 0 1 0-8 0", className: "fill-accent" },
  findingOnly: {
    outline: "m1.7 5a3.3 3.3 0 1 0 6.6 0a3.3 3.3 0 1 0-6.6 0",
    className: "fill-none stroke-[1.4] stroke-ink",
  },
  causeOnly: { outline: "m2 2h6v6h-6z", className: "fill-warning" },
  neither: { outline: "m3.75 3.75h2.5v2.5h-2.5z", className: "fill-link" },
};

export type IconKind = keyof typeof ICONS;

/** Icons are drawn in cells this wide. */
const CELL_SIZE = 10;

export function Icon({ kind }: { kind: IconKind }) {
  return (
    <svg aria-hidden viewBox={`0 0 ${CELL_SIZE} ${CELL_SIZE}`} className="size-3 shrink-0">
      <path d={ICONS[kind].outline} className={ICONS[kind].className} />
    </svg>
  );
}

export interface Group {
  readonly kind: IconKind;
  readonly name: string;
  readonly count: Count;
}

interface IconArrayProps {
  title: string;
  groups: readonly Group[];
  columns: number;
  maxIcons: number;
  /** Tints the background of the cases that have the finding. */
  isHighlighted?: boolean;
}

export function IconArray({ title, groups, columns, maxIcons, isHighlighted }: IconArrayProps) {
  const { casesEach, runs } = allocateIcons(
    groups.map(({ count }) => count),
    maxIcons,
  );
  let cellCount = 0;
  const drawn = runs.map(({ icons, isPartial }, i) => {
    const cells = Array.from({ length: isPartial ? 1 : icons }, () => cellCount++);
    const corners = cells.map((cell) => `M${CELL_SIZE * (cell % columns)} ${CELL_SIZE * Math.floor(cell / columns)}`);
    return { ...groups[i], isPartial, corners };
  });
  const createIconPath = (corners: readonly string[], outline: string) =>
    corners.map((corner) => corner + outline).join("");
  const highlightedCorners = drawn
    .filter(({ kind }) => kind === "both" || kind === "findingOnly")
    .flatMap(({ corners }) => corners);
  const hasPartial = runs.some((run) => run.isPartial);
  if (sumCounts(groups.map(({ count }) => count)).probability === 0) return null;
  const getRows = () => [
    [title, "Cases", "Probability"],
    ...groups.map(({ name, count }) => [name, count.cases, count.probability]),
  ];
  return (
    <Exportable name="Icon array" getRows={getRows} isChart>
      <figure className="space-y-1.5">
        <figcaption className="section-title flex flex-wrap justify-between gap-x-3">
          {title}
          <span className="font-normal">
            each mark is {formatCountWithNoun(casesEach, "case", "cases")}
            {hasPartial && "; a half mark, fewer"}
          </span>
        </figcaption>
        <svg
          role="img"
          aria-label={`${title}: ${groups.map(({ name, count }) => `${formatFrequency(count)} with ${name}`).join("; ")}`}
          viewBox={`0 0 ${CELL_SIZE * columns} ${CELL_SIZE * Math.ceil(cellCount / columns)}`}
          className="w-full"
        >
          {isHighlighted && (
            <path
              d={createIconPath(highlightedCorners, `h${CELL_SIZE}v${CELL_SIZE}h-${CELL_SIZE}z`)}
              className="fill-yellow"
            />
          )}
          {drawn.map(({ kind, corners, isPartial }) => (
            <path
              key={kind}
              d={createIconPath(corners, ICONS[kind].outline)}
              className={`${ICONS[kind].className} ${isPartial ? "[clip-path:inset(0_50%_0_0)]" : ""}`}
            />
          ))}
        </svg>
        {/* In the panel the frequency tree is the legend. */}
        <div data-export-only hidden>
          {groups.map(({ kind, name, count }) => (
            <p key={kind} className="flex items-center gap-1.5 text-xs">
              <Icon kind={kind} />
              {formatFrequency(count)} with {name}
            </p>
          ))}
        </div>
      </figure>
    </Exportable>
  );
}
