import { type ReactElement, useState } from "react";
import type { Block, EquationLine, TableBlock, TableCell } from "../../../core/query/derivation/derivation.ts";
import { formatNumber } from "../../../core/text/number-format.ts";
import { ScrollArea } from "../../kit/scroll-area.tsx";
import { Exportable } from "../common/exportable.tsx";
import { CliqueTreeDiagram } from "./clique-tree-diagram.tsx";
import { convertProseToText, Maths, ProseText } from "./maths.tsx";

/** The parts of a step are never reordered, so their indices serve as keys. */
const withIndices = <T,>(items: readonly T[]) => [...items.entries()];

function Equation({ line: { left, right, reason } }: { line: EquationLine }) {
  return (
    <>
      <div className="equation-line" data-continued={left ? undefined : ""}>
        <Maths tex={`${left ?? ""} = ${right}`} isLine />
      </div>
      {reason && (
        <p className="pb-1 pl-8 text-muted text-xs">
          <ProseText prose={reason} />
        </p>
      )}
    </>
  );
}

function CellText({ cell }: { cell: TableCell }) {
  return typeof cell === "number" ? formatNumber(cell) : <ProseText prose={[cell]} />;
}

/** The last numeric column is sticky, for tables wider than the panel. */
const NUMBER_CELL_CLASS = "text-right last:sticky last:right-0 last:bg-inherit";

export function Table({ table: { caption, head, rows, omittedRows, markedRows } }: { table: TableBlock }) {
  const getAlignmentClass = (column: number) =>
    typeof rows[0]?.[column] === "number" ? NUMBER_CELL_CLASS : "text-left";
  const omissionNote = omittedRows ? `and ${formatNumber(omittedRows)} more rows` : undefined;
  const getRows = () => [
    ...(caption ? [[convertProseToText(caption)]] : []),
    ...[head, ...rows].map((cells) =>
      cells.map((cell) => (typeof cell === "number" ? cell : convertProseToText([cell]))),
    ),
  ];
  return (
    <figure className="w-fit max-w-full">
      {caption && (
        <figcaption className="mb-1 text-muted">
          <ProseText prose={caption} />
        </figcaption>
      )}
      <Exportable name="Working" getRows={getRows} notes={[omissionNote]}>
        <ScrollArea className="w-fit max-w-full rounded-lg border">
          <table className="tabular-nums">
            <thead>
              <tr className="bg-sunken">
                {withIndices(head).map(([column, cell]) => (
                  <th key={column} className={`px-2.5 py-1 align-bottom font-medium ${getAlignmentClass(column)}`}>
                    <CellText cell={cell} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {withIndices(rows).map(([row, cells]) => (
                <tr
                  key={row}
                  className={`border-t ${markedRows?.includes(row) ? "bg-accent-soft font-semibold" : "bg-surface"}`}
                >
                  {withIndices(cells).map(([column, cell]) => (
                    <td key={column} className={`px-2.5 py-0.5 ${getAlignmentClass(column)}`}>
                      <CellText cell={cell} />
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </ScrollArea>
      </Exportable>
      {omissionNote && <p className="text-muted text-xs">{omissionNote}</p>}
    </figure>
  );
}

/** Its content is typeset only once it is opened. */
function Fold({ summary, blocks }: { summary: string; blocks: readonly Block[] }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary className="cursor-pointer text-accent">{summary}</summary>
      <div className="mt-2">{isOpen && <Blocks blocks={blocks} />}</div>
    </details>
  );
}

function BlockView({ block }: { block: Block }): ReactElement {
  switch (block.type) {
    case "paragraph":
      return (
        <p>
          <ProseText prose={block.prose} />
        </p>
      );
    case "list":
      return (
        <ul className="list-disc space-y-1 pl-5">
          {withIndices(block.items).map(([index, item]) => (
            <li key={index}>
              <ProseText prose={item} />
            </li>
          ))}
        </ul>
      );
    case "equations":
      return (
        <div>
          {withIndices(block.lines).map(([index, line]) => (
            <Equation key={index} line={line} />
          ))}
        </div>
      );
    case "table":
      return <Table table={block} />;
    case "tree":
      return <CliqueTreeDiagram tree={block} />;
    case "fold":
      return <Fold {...block} />;
  }
}

export function Blocks({ blocks }: { blocks: readonly Block[] }) {
  return (
    <div className="wrap-break-word space-y-2.5">
      {withIndices(blocks).map(([index, block]) => (
        <BlockView key={index} block={block} />
      ))}
    </div>
  );
}
