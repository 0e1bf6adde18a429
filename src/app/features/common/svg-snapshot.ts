type Attributes = Record<string, string | number>;

const MARGIN = 12;
const SIDES = ["top", "right", "bottom", "left"] as const;
const FONT_FAMILY = "Inter, Helvetica, Arial, sans-serif";
/** Written only where the value differs from that of the parent element. */
const INHERITED_PROPERTIES = [
  "stroke-width",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "font-size",
  "font-weight",
  "text-anchor",
];

function createSvgElement(tag: string, attributes: Attributes, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes))
    element.setAttribute(name, typeof value === "number" ? String(Math.round(100 * value) / 100) : value);
  element.append(...children);
  return element;
}

let colourContext: CanvasRenderingContext2D | null | undefined;

/** Converts `colour` to sRGB and an opacity, because drawing programs do not read computed colours such as oklab(). */
function getPaintAttributes(property: "fill" | "stroke", colour: string): Attributes {
  colourContext ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (colour === "none" || !colourContext) return { [property]: colour };
  colourContext.clearRect(0, 0, 1, 1);
  colourContext.fillStyle = colour;
  colourContext.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha] = colourContext.getImageData(0, 0, 1, 1).data;
  return { [property]: alpha > 0 ? `rgb(${red},${green},${blue})` : "none", [`${property}-opacity`]: alpha / 255 };
}

/** A copy of an SVG subtree with presentation attributes instead of classes. */
function inlineStyles(element: Element, parentStyle?: CSSStyleDeclaration): SVGElement {
  const style = getComputedStyle(element);
  const attributes: Attributes = {};
  for (const { name, value } of element.attributes)
    if (!/^(class|style|role|aria-)/.test(name)) attributes[name] = value;
  for (const property of INHERITED_PROPERTIES) {
    const value = style.getPropertyValue(property);
    if (value !== parentStyle?.getPropertyValue(property)) attributes[property] = value.replaceAll("px", "");
  }
  if (element.localName === "svg") attributes.overflow = style.overflow;
  Object.assign(attributes, getPaintAttributes("fill", style.fill), getPaintAttributes("stroke", style.stroke));
  const children = [...element.childNodes].map((child) =>
    child instanceof Element ? inlineStyles(child, style) : child.cloneNode(),
  );
  const copy = createSvgElement(element.localName, attributes, ...children);
  if (style.clipPath.startsWith("inset")) copy.style.clipPath = style.clipPath;
  return copy;
}

/** The background, bar and borders of a box. */
function drawBox({ x, y, width, height, right, bottom }: DOMRect, style: CSSStyleDeclaration): SVGElement[] {
  const rx = Math.min(Number.parseFloat(style.borderTopLeftRadius), height / 2, width / 2);
  const drawRect = (attributes: Attributes) => createSvgElement("rect", { x, y, width, height, rx, ...attributes });
  const background = getPaintAttributes("fill", style.backgroundColor);
  const shapes = background.fill === "none" ? [] : [drawRect(background)];
  // `getBarStyle` draws a bar as a background image in the text colour.
  const barPercent = style.backgroundImage === "none" ? 0 : Number.parseFloat(style.backgroundSize);
  if (barPercent > 0)
    shapes.push(drawRect({ width: (width * barPercent) / 100, ...getPaintAttributes("fill", style.color) }));
  const sides = SIDES.filter((side) => Number.parseFloat(style.getPropertyValue(`border-${side}-width`)) > 0);
  const getStroke = (side: string) => getPaintAttributes("stroke", style.getPropertyValue(`border-${side}-color`));
  if (sides.length === SIDES.length) return [...shapes, drawRect({ fill: "none", ...getStroke("top") })];
  const paths = {
    top: `M${x} ${y}H${right}`,
    right: `M${right} ${y}V${bottom}`,
    bottom: `M${x} ${bottom}H${right}`,
    left: `M${x} ${y}V${bottom}`,
  };
  return [...shapes, ...sides.map((side) => createSvgElement("path", { d: paths[side], ...getStroke(side) }))];
}

/** Absolutely positioned pseudo-elements, such as the connectors of a tree. `element` is their containing block. */
function drawPseudoElements(element: Element, { x, y }: DOMRect): SVGElement[] {
  return ["::before", "::after"].flatMap((selector) => {
    const style = getComputedStyle(element, selector);
    if (style.content === "none" || style.position !== "absolute") return [];
    const [left, top, width, height] = [style.left, style.top, style.width, style.height].map(Number.parseFloat);
    return drawBox(new DOMRect(x + left, y + top, width, height), style);
  });
}

/** One text element for each rendered line of adjacent text nodes. */
function drawText(node: Text, style: CSSStyleDeclaration): SVGElement[] {
  const range = new Range();
  const lines: { text: string; box: DOMRect; right: number }[] = [];
  for (const { segment, index } of new Intl.Segmenter().segment(node.data)) {
    range.setStart(node, index);
    range.setEnd(node, index + segment.length);
    const box = [...range.getClientRects()].findLast(({ width }) => width > 0);
    const line = lines.at(-1);
    if (!box) continue;
    if (line && Math.abs(line.box.y - box.y) < box.height / 2) {
      line.text += segment;
      if (segment.trim()) line.right = box.right;
    } else if (segment.trim()) lines.push({ text: segment, box, right: box.right });
  }
  return lines.map(({ text, box, right }) =>
    createSvgElement(
      "text",
      {
        x: box.x,
        // The ascent of the font is 0.8 of the height of its inline box.
        y: box.y + 0.8 * box.height,
        // Keeps the layout where the font is not installed.
        ...(right > box.x && { textLength: right - box.x, lengthAdjust: "spacingAndGlyphs" }),
        "font-size": Number.parseFloat(style.fontSize),
        "font-weight": style.fontWeight,
        ...getPaintAttributes("fill", style.color),
      },
      text.trim(),
    ),
  );
}

function drawElement(element: Element): SVGElement[] {
  const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
  if (!element.checkVisibility({ visibilityProperty: true })) return [];
  if (element instanceof SVGSVGElement) {
    const copy = inlineStyles(element);
    const [left, right] = [style.paddingLeft, style.paddingRight].map(Number.parseFloat);
    const frame = { x: box.x + left, y: box.y, width: box.width - left - right, height: box.height };
    for (const [name, value] of Object.entries(frame)) copy.setAttribute(name, String(value));
    return [copy];
  }
  const children = [...element.childNodes].flatMap((child) => {
    if (child instanceof Text) return drawText(child, style);
    return child instanceof Element ? drawElement(child) : [];
  });
  return [...drawBox(box, style), ...drawPseudoElements(element, box), ...children];
}

/** A copy of `chart` at the origin of the window, without controls, truncation or scrolling, and with `notes` below. */
function createPrintableCopy(chart: HTMLElement, notes: readonly string[]): HTMLElement {
  const copy = document.createElement("div");
  copy.append(chart.cloneNode(true));
  copy.className = "wrap-break-word fixed top-0 left-0";
  copy.style.width = `${chart.offsetWidth}px`;
  for (const control of copy.querySelectorAll(".sr-only, .card-button, [data-export-ignore]")) control.remove();
  for (const element of copy.querySelectorAll(".truncate, .line-clamp-2, [data-scrolls]"))
    element.classList.remove("truncate", "line-clamp-2", "overflow-auto", "max-h-80", "bg-canvas");
  for (const element of copy.querySelectorAll("[data-export-only]")) element.removeAttribute("hidden");
  for (const textContent of notes)
    copy.append(Object.assign(document.createElement("p"), { textContent, className: "mt-2 text-muted text-xs" }));
  copy.normalize();
  return copy;
}

/** A standalone SVG document of `chart`, which may mix HTML and SVG elements, in the light theme. */
export function serializeAsSvg(chart: HTMLElement, title: string, notes: readonly string[]): string {
  const { dataset } = document.documentElement;
  const { theme } = dataset;
  const copy = document.body.appendChild(createPrintableCopy(chart, notes));
  dataset.theme = "light";
  try {
    const contentWidth = Math.max(...[copy, ...copy.querySelectorAll("figure")].map((each) => each.scrollWidth));
    const [width, height] = [contentWidth + 2 * MARGIN, copy.scrollHeight + 2 * MARGIN];
    const svg = createSvgElement(
      "svg",
      { width, height, viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, "font-family": FONT_FAMILY },
      createSvgElement("title", {}, title),
      createSvgElement("rect", { x: -MARGIN, y: -MARGIN, width, height, fill: "white" }),
    );
    for (const shape of drawElement(copy)) svg.append(shape);
    return new XMLSerializer().serializeToString(svg);
  } finally {
    dataset.theme = theme;
    copy.remove();
  }
}
