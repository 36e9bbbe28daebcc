// Stands in for the page's laptop, so that the page can be put in any recorded state at once.
window.laptop = { answers: {}, stream: null };
window.fetch = async (url) => {
  const path = String(url).replace(/^\/|\?.*/g, "");
  const usual = { words: parent.recording.words, arrive: { ticket: "" }, heartbeat: { sent: 0, laptops: [] } };
  return { status: 200, json: async () => laptop.answers[path] ?? usual[path] ?? {} };
};
window.EventSource = class {
  constructor() {
    laptop.stream = this;
  }
  close() {}
};
