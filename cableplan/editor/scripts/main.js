// The page: it sends what the user does to the server, in order, and shows the state that comes back.

import { html } from "./drawing.js";
import { Floor } from "./floor.js";
import { RackPanel } from "./rack.js";
import { call, Refusal } from "./server.js";
import { DesignText } from "./text.js";
import { showFindings, showTotals } from "./totals.js";

const TYPING_PAUSE_MS = 450;
const WATCH_PAUSE_MS = 200;
const GONE = "The server has stopped, so nothing can be saved. Copy your text, and run cableplan serve again.";

const element = (id) => document.getElementById(id);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

let state;
let queue = Promise.resolve();
let waiting = 0; // jobs in the queue
let isTyped = false; // the box holds text that the server does not have
let typingTimer;

const text = new DesignText(() => {
  isTyped = true;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => enqueue(), TYPING_PAUSE_MS);
  showControls();
});
const edit = (change) => act("edit", () => ({ edit: change, version: state.version }));
const floor = new Floor(edit, (thing) => rackPanel.show(thing?.kind === "rack" ? thing.name : undefined));
const rackPanel = new RackPanel(floor, edit);

/** Runs a job after those before it, and after any typed text is sent. `tell` shows its notes or its refusal. */
function enqueue(job, tell = showMessage) {
  waiting += 1;
  showControls();
  queue = queue.then(async () => {
    try {
      await sendTyped();
      await job?.();
    } catch (error) {
      tell(error instanceof Refusal ? error.message : GONE, "error");
    }
    waiting -= 1;
    showControls();
    if (!waiting && !isTyped && state && !state.is_advised) fetchAdvice();
  });
  return queue;
}

async function sendTyped() {
  while (isTyped) {
    const sent = text.box.value;
    const answer = await call("text", { text: sent, base: state.base });
    isTyped = text.box.value !== sent;
    show(answer);
    showMessage("");
  }
}

/** Asks the server to do a job, and shows the result. The answer may bring another text, so typing waits. */
function act(job, body = () => ({}), tell = showMessage) {
  return enqueue(async () => {
    text.box.readOnly = true;
    try {
      show(await call(job, body()));
      tell(state.notes.join("\n"), "note");
    } finally {
      text.box.readOnly = !state;
    }
  }, tell);
}

async function fetchAdvice() {
  const answer = await call("advice").catch(() => undefined); // the watch reports a server that is gone
  if (answer?.version === state.version) show(answer);
}

function show(answer) {
  state = answer;
  if (!isTyped) text.show(state.text, state.problems);
  if (state.floor) floor.show(state.floor);
  if (floor.map) showTotals(state, floor.units);
  showFindings(state, (settings) => edit({ do: "set", settings }));
  document.body.classList.toggle("faulty", state.problems.length > 0);
  element("behind").hidden = !state.is_behind;
  element("merge").hidden = !state.can_merge;
  showTrouble(state.unreadable && `The design file ${state.unreadable}. Your text is still here.`);
  showControls();
}

const isUnsaved = () => isTyped || (state && !state.is_saved);

function showControls() {
  document.body.ariaBusy = waiting > 0 || isTyped;
  if (!state) return;
  const faulty = state.problems.length ? `. The text has an error${state.totals ? ", so this is the last good plan" : ""}` : "";
  element("status").textContent = waiting ? "Working\u2026" : (isUnsaved() ? "Not saved" : "Saved") + faulty;
  element("undo").disabled = !isTyped && !state.can_undo;
  element("redo").disabled = isTyped || !state.can_redo;
  element("save").disabled = !isUnsaved();
  element("write").disabled = state.problems.length > 0;
  element("write-now").disabled = waiting > 0;
  element("write-now").textContent = isUnsaved() ? "Save and write" : "Write";
}

/** Gives a function that shows a message in the element, or hides it if there is none. */
function teller(id) {
  return (message, kind) => Object.assign(element(id), { textContent: message, className: kind, hidden: !message });
}
const showMessage = teller("message");
const showWritten = teller("written");
const showTrouble = (message) => teller("trouble")(message, "banner");

async function offerOutputs() {
  await enqueue(); // Text that was just typed may change the phases.
  const phases = floor.shown.phases.map((phase) => html("option", { value: `${phase}` }, `${phase} only`));
  element("phase").replaceChildren(html("option", { value: "" }, "all"), ...phases);
  element("phases").hidden = phases.length < 2;
  showWritten("");
  element("outputs").showModal();
}

async function writeOutputs() {
  showWritten("Writing\u2026", "note");
  const phase = element("phase").value ? Number(element("phase").value) : null;
  const outputs = { directory: element("directory").value, phase, force: element("force").checked };
  if (isUnsaved()) await act("save");
  await act("write", () => outputs, showWritten);
  element("force").checked = false;
}

/** Follows changes on disk, and those of another page on the same server. */
async function watch() {
  for (;;) {
    try {
      const version = await call("changes");
      if (version > state.version && !waiting && !isTyped) await act("state");
      await pause(WATCH_PAUSE_MS);
    } catch {
      return showTrouble(GONE);
    }
  }
}

function onKey(event) {
  if (element("outputs").open) return;
  const key = event.key.toLowerCase();
  const job = (event.ctrlKey || event.metaKey) && { s: "save", y: "redo", z: event.shiftKey ? "redo" : "undo" }[key];
  if (job) {
    event.preventDefault();
    if (!event.repeat) act(job);
  } else if (event.target !== text.box) {
    if (key === "escape") cancel();
    if (key === "enter") floor.sketch.finish();
    if (key === "delete" || key === "backspace") floor.remove();
  }
}

function cancel() {
  if (floor.tool === "move") floor.select();
  floor.use("move");
  showMessage("");
}

for (const job of ["undo", "redo", "save", "merge", "load", "save-copy"]) element(job).onclick = () => act(job);
element("write").onclick = offerOutputs;
element("write-now").onclick = writeOutputs;
element("close").onclick = () => element("outputs").close();
element("drawing").addEventListener("pointerdown", () => showMessage(""));
addEventListener("keydown", onKey);
addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());

await act("state");
watch();
