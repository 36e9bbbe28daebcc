// Puts the page through its recorded scenes, and collects what is wrong with each.
import { contrastFaults, layoutFaults } from "./measure.js";

let frame = null;
let shown = 0;

// Timers are slowed in a window that nobody sees, and messages are not.
function settle() {
  const channel = new MessageChannel();
  channel.port2.postMessage(0);
  return new Promise((done) => {
    channel.port1.onmessage = done;
  });
}

window.load = async (language) => {
  window.recording = await (await fetch(`${language}.json`)).json();
  localStorage.clear();
  frame?.remove();
  frame = Object.assign(document.createElement("iframe"), { src: "index.html#invitation" });
  frame.style.cssText = "display: block; border: 0";
  document.body.append(frame);
  while (!frame.contentWindow.laptop?.stream) await new Promise((done) => setTimeout(done, 20));
};

window.resize = async ([width, height]) => {
  frame.contentDocument.activeElement?.blur();
  Object.assign(frame, { width, height });
  frame.getBoundingClientRect();
  frame.contentWindow.dispatchEvent(new Event("resize"));
  await settle();
};

window.show = async (name) => {
  const { states, answers, presses } = recording.scenes.find((each) => each.name === name);
  const [{ laptop }, page] = [frame.contentWindow, frame.contentDocument];
  page.querySelector("dialog").close();
  await settle();
  laptop.answers = answers;
  // As another hand, or the page would wait on the last card of the scene before.
  const deal = String(++shown);
  for (const state of [{ kind: "over", text: "" }, ...states]) {
    for (const then of laptop.waits.splice(0)) then();
    laptop.stream.onmessage({ lastEventId: 0, data: JSON.stringify({ ...state, deal }) });
  }
  if (states.length === 1) for (const then of laptop.waits.splice(0)) then();
  for (const press of presses) {
    await settle();
    const buttons = [...(page.querySelector("dialog[open]") ?? page).querySelectorAll("button")];
    const labelled = buttons.find((each) => each.textContent.replace(/\s/g, " ") === press);
    (labelled ?? page.querySelector(press)).click();
  }
  await settle();
  for (const animation of page.getAnimations()) animation.finish();
};

window.faults = (withContrast) => [
  ...layoutFaults(frame.contentDocument),
  ...(withContrast ? contrastFaults(frame.contentDocument) : []),
];

window.sweep = async (withContrast) => {
  const found = [];
  for (const { name } of recording.scenes) {
    await show(name);
    found.push(...faults(withContrast).map((fault) => `${name}: ${fault}`));
  }
  return found;
};
