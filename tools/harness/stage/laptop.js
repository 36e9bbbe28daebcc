// Stands in for the page's laptop, so that the page can be put in any recorded state at once.
window.laptop = { answers: {}, stream: null, waits: [] };
window.fetch = async (url) => {
  const path = String(url).replace(/^\/|\?.*/g, "");
  const usual = { words: parent.recording.words, arrive: { ticket: "" }, heartbeat: { sent: 0, laptops: [] } };
  return { status: 200, json: async () => ({ command: {}, ...usual, ...laptop.answers })[path] };
};
window.EventSource = class {
  constructor() {
    laptop.stream = this;
  }
  close() {}
};

// The page's long waits, such as a bubble's, are cut short when the scene changes.
const waitFor = window.setTimeout.bind(window);
window.setTimeout = (then, delay) => (delay >= 5000 ? laptop.waits.push(then) && 0 : waitFor(then, delay));
// Scenes follow each other faster than Firefox and WebKit allow these.
history.pushState = history.replaceState = () => {};
