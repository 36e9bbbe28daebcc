// Measures a page for what a person would see is wrong: overlap, clipping, faintness and words out of order.

// Things with an edge, which what is inside must keep within, and nothing else may cross.
const SOLIDS = `.card, .button, .player, .result, .place, .chart, .chip, .emblem, .tick, .bubble, .panel,
  .person, .said, .icon svg, canvas, input, select, #gauge, #banner, #owed, #trophy`;
// What lies over something else on purpose, and what it may lie over.
const LAYERS = [
  ["#fan .card", "#fan .card"],
  ["#owed", "#piles"],
  [".bubble", "[data-seat], #bar"],
];
const SLACK_PX = 2;
const LEAST_TEXT_PX = 7;
const HEBREW = /\p{Script=Hebrew}+/gu;

function isSeen(element) {
  const { width, height } = element.getBoundingClientRect();
  const isForEars = () => [...ancestors(element)].some((each) => styleOf(each).clipPath !== "none");
  return width * height > 4 && styleOf(element).visibility === "visible" && !isForEars();
}

// Asking for a style is slow, and one that has been asked for stays up to date.
const styles = new WeakMap();

function styleOf(element) {
  if (!styles.has(element)) styles.set(element, element.ownerDocument.defaultView.getComputedStyle(element));
  return styles.get(element);
}

function* ancestors(element) {
  for (let each = element; each; each = each.parentElement) yield each;
}

function inFront(page) {
  return page.querySelector("dialog[open]") ?? page.querySelector("main:not([hidden])");
}

function texts(page) {
  const [walker, found] = [page.createTreeWalker(inFront(page), NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    if (node.data.trim() && isSeen(node.parentElement)) found.push(node);
  }
  return found;
}

function linesOf(node, from = 0, to = node.length) {
  const range = node.ownerDocument.createRange();
  range.setStart(node, from);
  range.setEnd(node, to);
  // A line's box is taller than its letters.
  return Array.from(range.getClientRects(), ({ left, right, top, bottom, height }) => ({
    left,
    right,
    top: top + height * 0.2,
    bottom: bottom - height * 0.2,
  }));
}

function common(one, other) {
  return {
    left: Math.max(one.left, other.left),
    right: Math.min(one.right, other.right),
    top: Math.max(one.top, other.top),
    bottom: Math.min(one.bottom, other.bottom),
  };
}

function hasArea({ left, right, top, bottom }) {
  return right - left > SLACK_PX && bottom - top > SLACK_PX;
}

function sticksOut(box, from, sides = ["left", "right", "top", "bottom"]) {
  const inside = common(box, from);
  return sides.some((side) => Math.abs(inside[side] - box[side]) > SLACK_PX);
}

function called(element) {
  return element.id ? `#${element.id}` : `.${element.getAttribute("class") ?? element.tagName}`;
}

/** Gives the part of it that shows, and notes each edge that it crosses. A list may scroll. */
function shownPart({ element, box, name, isText }, faults) {
  const { innerWidth, innerHeight } = element.ownerDocument.defaultView;
  let part = box;
  for (const each of ancestors(isText ? element : element.parentElement)) {
    const [overflow, edge] = [styleOf(each).overflowY, each.getBoundingClientRect()];
    if (overflow === "visible" && !each.matches(SOLIDS)) continue;
    // A bubble shows the start of a long message, and the chat has the rest.
    const mayBeLonger = each.matches(".scroller, #dialog-body, #entrance, .bubble *");
    if (sticksOut(part, edge, mayBeLonger ? ["left", "right"] : undefined)) {
      faults.add(`${name} ${overflow === "visible" ? "spills from" : "is cut off by"} ${called(each)}`);
    }
    if (overflow !== "visible") part = common(part, edge);
    if (!hasArea(part)) return null;
    if (each.matches("dialog, .bubble")) break;
  }
  if (sticksOut(part, { left: 0, top: 0, right: innerWidth, bottom: innerHeight })) {
    faults.add(`${name} is off the screen`);
  }
  return part;
}

function mayOverlap(one, other) {
  if (one.isText && other.isText && one.element === other.element) return true;
  if (!one.isText && one.element.contains(other.element)) return true;
  return LAYERS.some(([upper, lower]) => one.element.closest(upper) && other.element.closest(lower));
}

/** In these five languages, what follows a name in a sentence stands to its right. */
function* pulledAcross(node) {
  if (styleOf(node.parentElement).direction === "rtl") return;
  for (const { 0: name, index } of node.data.matchAll(HEBREW)) {
    const digit = /^[^\p{L}]*?(\d)/u.exec(node.data.slice(index + name.length));
    if (!digit) continue;
    const end = index + name.length + digit[0].length;
    const [[word], [number]] = [linesOf(node, index, index + name.length), linesOf(node, end - 1, end)];
    if (number.top < word.bottom && number.left < word.left) yield `"${node.data}" is out of order`;
  }
}

export function layoutFaults(page) {
  const [faults, nodes] = [new Set(), texts(page)];
  const solids = [...inFront(page).querySelectorAll(SOLIDS)].filter(isSeen);
  const things = [
    ...solids.map((element) => ({ element, box: element.getBoundingClientRect(), name: called(element) })),
    ...nodes.flatMap((node) =>
      linesOf(node)
        .filter(hasArea)
        .map((box) => ({ element: node.parentElement, box, name: `"${node.data.slice(0, 30)}"`, isText: true })),
    ),
  ];
  const shown = things.map((each) => ({ ...each, box: shownPart(each, faults) })).filter((each) => each.box);
  for (const [at, one] of shown.entries()) {
    for (const other of shown.slice(at + 1)) {
      if (hasArea(common(one.box, other.box)) && !mayOverlap(one, other) && !mayOverlap(other, one)) {
        faults.add(`${one.name} overlaps ${other.name}`);
      }
    }
  }
  for (const node of nodes) {
    for (const fault of pulledAcross(node)) faults.add(fault);
    const size = Number.parseFloat(styleOf(node.parentElement).fontSize);
    if (size < LEAST_TEXT_PX) faults.add(`"${node.data.slice(0, 30)}" is too small to read`);
  }
  const names = [...inFront(page).querySelectorAll(".name")].filter(isSeen).map((each) => each.textContent);
  if (new Set(names).size < names.length) faults.add("two names read the same");
  return [...faults];
}

function coloursIn(css) {
  return Array.from(css.matchAll(/rgba?\(([^)]*)\)/g), ([, parts]) => [...parts.split(",").map(Number), 1]);
}

function over([red, green, blue, alpha], under) {
  return [...[red, green, blue].map((part, at) => part * alpha + under[at] * (1 - alpha)), 1];
}

/** Every colour that may be behind it. A gradient gives each of its stops. */
function backgrounds(element) {
  let behind = [[255, 255, 255, 1]];
  for (const each of [...ancestors(element)].reverse()) {
    for (const css of [styleOf(each).backgroundColor, styleOf(each).backgroundImage]) {
      const layer = coloursIn(css);
      if (layer.length) behind = layer.flatMap((top) => (top[3] === 1 ? [top] : behind.map((low) => over(top, low))));
    }
  }
  return behind;
}

// The formulas and the least ratios are those of WCAG 2.
function luminance(colour) {
  const linear = colour.map((part) => (part <= 10 ? part / 3294 : (part / 269 + 0.0521) ** 2.4));
  return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
}

function contrast(css, element) {
  const ratios = backgrounds(element).map((behind) => luminance(over(coloursIn(css)[0], behind)) / luminance(behind));
  return Math.min(...ratios.map((ratio) => Math.max(ratio, 1 / ratio)));
}

export function contrastFaults(page) {
  const inks = texts(page).map(({ parentElement: element, data }) => {
    const isOnADot = element.matches("circle + text");
    const { color, fill, fontSize, fontWeight } = styleOf(element);
    const isLarge = Number.parseFloat(fontSize) >= (fontWeight >= 700 ? 18.7 : 24);
    const ratio = isOnADot
      ? luminance(coloursIn(styleOf(element.previousSibling).fill)[0]) / luminance(coloursIn(fill)[0])
      : contrast(element.matches("text") ? fill : color, element);
    return [`"${data.slice(0, 30)}"`, ratio, isLarge ? 3 : 4.5];
  });
  for (const element of [...inFront(page).querySelectorAll("polyline, .icon svg, .emblem")].filter(isSeen)) {
    const { stroke, fill } = styleOf(element);
    inks.push([called(element), contrast(stroke === "none" ? fill : stroke, element), 3]);
  }
  for (const bar of [...inFront(page).querySelectorAll(".bar")].filter(isSeen)) {
    const { backgroundColor } = page.defaultView.getComputedStyle(bar, "::after");
    inks.push([called(bar), contrast(backgroundColor, bar), 3]);
  }
  const faint = inks.filter(([, ratio, least]) => ratio < least);
  return [...new Set(faint.map(([name, ratio]) => `${name} has a contrast of ${ratio.toFixed(1)}`))];
}
