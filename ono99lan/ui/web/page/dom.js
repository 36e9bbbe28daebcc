// Text goes in as text and never as markup, so that a name can be anything.

const NEW_MS = 450;

/**
 * French puts a space before some punctuation, which must not begin a line.
 * @param {string} text
 */
function unbroken(text) {
  return text.replace(/ (?=[:;!?%»](\s|\.|$))/g, "\u00a0");
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children.map((each) => (typeof each === "string" ? unbroken(each) : each)));
  return element;
}

/** @param {string} name @param {string} classes */
export function icon(name, classes) {
  const space = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(space, "svg");
  svg.setAttribute("class", classes);
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(space, "use")).setAttribute("href", `#${name}`);
  return svg;
}

/** @param {string} label @param {() => unknown} press */
export function button(label, press, isMain = false) {
  const element = make("button", isMain ? "button main" : "button", label);
  element.type = "button";
  element.addEventListener("click", press);
  return element;
}

/**
 * Only if it differs, or a screen reader would say it again.
 * @param {string} id @param {string} text
 */
export function setText(id, text) {
  const element = byId(id);
  if (element.textContent !== unbroken(text)) element.textContent = unbroken(text);
}

/** @param {string} label */
export function scroller(label) {
  const element = make("section", "scroller");
  element.tabIndex = 0;
  element.setAttribute("aria-label", label);
  return element;
}

/** Fill a list that grows at its end, and follow that unless it has been scrolled back. @param {HTMLElement} list @param {HTMLElement[]} lines */
export function showAtEnd(list, lines) {
  const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 8;
  list.replaceChildren(...lines);
  if (isAtEnd) list.scrollTop = list.scrollHeight;
}

/** Give the browser's Back a step to take within the page, so that it closes something and does not leave. */
export function catchBack() {
  if (history.state !== "caught") history.pushState("caught", "");
}

/** @type {WeakMap<Element, number>} */
const newTimers = new WeakMap();

/**
 * A tap that comes as something appears or changes was meant for what was there before.
 * @param {Element} element
 */
export function ignoreTapsForAMoment(element) {
  clearTimeout(newTimers.get(element));
  element.classList.add("new");
  newTimers.set(
    element,
    setTimeout(() => element.classList.remove("new"), NEW_MS),
  );
}

/** @param {number} milliseconds */
export function wait(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
