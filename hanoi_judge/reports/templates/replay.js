// Plays the frames that the judge wrote into the page. A long trace has gaps between them.

const MOVE_MS = 700;
const LEAP = 10;

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("replay").textContent);
const frames = data.frames.map(readFrame);
const last = frames.length - 1;
const boards = Object.fromEntries(
  ["trace", "reference"].map((id) => [id, new Board(byId(id).querySelector("svg"), data.names, data.goal)]),
);
const rows = listLines();
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let at = indexOf(data.opening);
let timer = null;

function readFrame([number, quote, distance, trace, reference]) {
  const [kind, label] = data.findings[number] ?? [];
  const state = ([position, move], isRefused) => ({
    position,
    move: move && { disk: move[0], source: move[1], target: move[2] },
    isRefused,
  });
  return {
    number, quote, distance, kind, label,
    trace: state(trace, kind === "illegal"),
    reference: state(reference, false),
  };
}

// The frame that is nearest to a move.
function indexOf(number) {
  const gaps = frames.map((frame) => Math.abs(frame.number - number));
  return gaps.indexOf(Math.min(...gaps));
}

function listLines() {
  const digits = String((data.unplayed.at(-1) ?? frames[last].quote)[0]).length;
  const add = ([line, text], className) => {
    const row = Object.assign(document.createElement("li"), { className });
    const gutter = Object.assign(document.createElement("span"), { className: "line-number" });
    gutter.textContent = String(line).padStart(digits);
    row.append(gutter, text);
    return byId("lines").appendChild(row);
  };
  const played = frames.map(({ number, quote, kind }, index) => {
    if (!quote) return null;
    const row = add(quote, kind ?? "");
    row.classList.toggle("after-gap", number > frames[index - 1].number + 1);
    row.onclick = () => seek(index);
    return row;
  });
  for (const quote of data.unplayed) add(quote, "unplayed").title = "Not played";
  return played;
}

function show(index) {
  const previous = frames[at];
  rows[at]?.removeAttribute("aria-current");
  at = Math.min(last, Math.max(0, index));
  const frame = frames[at];
  const isAnimated = Math.abs(frame.number - previous.number) === 1 && !reducedMotion.matches;
  for (const [id, board] of Object.entries(boards)) {
    if (isAnimated) board.animateTo(frame[id], 0.8 * pace());
    else board.show(frame[id]);
  }
  showCaptions(frame);
  showLine(rows[at]);
  showProgress(frame);
}

function showCaptions({ number, kind, label, trace, reference }) {
  const words = ({ move }, otherwise) =>
    move ? `Disk ${move.disk} from ${data.names[move.source]} to ${data.names[move.target]}` : otherwise;
  const write = (id, text) => (byId(id).querySelector(".caption").textContent = text);
  byId("trace").className = kind ?? "";
  write("trace", words(trace, number ? "This move" : "The start") + (kind ? `: ${label}` : ""));
  write("reference", words(reference, number ? "Already finished" : "The start"));
}

function showLine(row) {
  const list = byId("lines");
  row?.setAttribute("aria-current", "step");
  list.scrollTop = row ? row.offsetTop - (list.clientHeight - row.offsetHeight) / 2 : 0;
}

function showProgress({ number, distance }) {
  const remaining = distance === "0" ? " · at the goal" : distance ? ` · ${distance} from the goal` : "";
  const status = `Move ${number.toLocaleString("en")} of ${data.moves.toLocaleString("en")}${remaining}`;
  byId("status").textContent = status;
  byId("scrubber").value = number;
  byId("scrubber").setAttribute("aria-valuetext", status);
  for (const end of ["x1", "x2"]) {
    byId("cursor")?.setAttribute(end, `${(100 * number) / frames[last].number}%`);
  }
}

function pace() {
  return MOVE_MS / byId("speed").value;
}

function setPlaying(isPlaying) {
  clearTimeout(timer);
  timer = isPlaying ? setTimeout(playOn, pace()) : null;
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  byId("status").ariaLive = isPlaying ? "off" : "polite";
}

// Playing stops at each finding, so that it can be read.
function playOn() {
  show(at === last ? 0 : at + 1);
  setPlaying(at < last && !frames[at].kind);
}

function seek(index) {
  setPlaying(false);
  show(index);
}

function seekMistake(after) {
  const next = frames.findIndex((frame, index) => frame.kind && index > after);
  if (next >= 0) seek(next);
  else if (after) seekMistake(0);
}

const actions = {
  start: () => seek(0),
  back: () => seek(at - 1),
  play: () => (timer ? setPlaying(false) : playOn()),
  forward: () => seek(at + 1),
  end: () => seek(last),
  mistake: () => seekMistake(0),
};
const keys = {
  home: actions.start,
  arrowleft: actions.back,
  " ": actions.play,
  arrowright: actions.forward,
  end: actions.end,
  m: () => seekMistake(frames[at].kind ? at : 0),
};
// Elsewhere these scroll the page. The scrubber's own steps would not get across a gap.
const scrubberKeys = {
  arrowdown: actions.back,
  arrowup: actions.forward,
  pagedown: () => seek(at - LEAP),
  pageup: () => seek(at + LEAP),
};

for (const [id, action] of Object.entries(actions)) byId(id)?.addEventListener("click", action);

for (const button of document.querySelectorAll("[data-move]")) {
  button.onclick = () => {
    seek(indexOf(Number(button.dataset.move)));
    byId("trace").scrollIntoView({ block: "nearest" });
  };
}

byId("scrubber").oninput = ({ target }) => seek(indexOf(target.valueAsNumber));

for (const type of ["pointerdown", "pointermove"]) {
  document.querySelector(".plot")?.addEventListener(type, (event) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    if (event.buttons === 1) seek(indexOf(((event.clientX - left) / width) * frames[last].number));
  });
}

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const action = keys[key] ?? (event.target === byId("scrubber") && scrubberKeys[key]);
  const isTaken = event.target.matches(key === " " ? "button, select" : "select");
  if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

show(at);
