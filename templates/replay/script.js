"use strict";
const byId = (id) => document.getElementById(id);
const { elements, reels } = JSON.parse(byId("data").textContent);
const slider = byId("slider");
const chooser = byId("perspective");
// A board with no map has no pane.
const pane = byId("window");

// Every perspective has the same phases, so the reader's place is one number.
let index = 0;

const reel = () => reels[chooser.selectedIndex];
const isZoomed = () => pane?.classList.contains("zoomed");

function show() {
  const frames = reel();
  const frame = frames[index];
  const atEnd = index === frames.length - 1;

  for (const layer of pane ? ["under", "over"] : []) {
    byId(layer).innerHTML = frame[layer].map((number) => elements[number]).join("");
  }
  for (const name of document.querySelectorAll("#phase, .phase-name")) name.textContent = frame.title;
  byId("notes").replaceChildren(byId(`notes-${chooser.selectedIndex}-${index}`).content.cloneNode(true));

  slider.max = frames.length - 1;
  slider.value = index;
  slider.setAttribute("aria-valuetext", frame.title);
  for (const id of ["first", "previous"]) byId(id).setAttribute("aria-disabled", index === 0);
  for (const id of ["next", "last"]) byId(id).setAttribute("aria-disabled", atEnd);

  // Press of a phase that has no frame goes with the next frame, or with the last.
  showPress(index ? frames[index - 1].time : -Infinity, atEnd ? Infinity : frame.time);
  showDeals(frame.time, atEnd);
  document.querySelectorAll(".centres").forEach((section, number) => {
    section.hidden = number !== chooser.selectedIndex;
    section.querySelectorAll(".year").forEach((year, n, all) => {
      year.classList.toggle("now", n === Math.min(frame.years, all.length - 1));
    });
  });
}

// Each step has the deals that it was played under, and the last has them all.
function showDeals(time, all) {
  const deals = [...document.querySelectorAll(".deal")];
  for (const deal of deals) {
    deal.hidden = !all && (time < Number(deal.dataset.since) || time > Number(deal.dataset.until));
  }
  if (deals.length) byId("deals").hidden = deals.every((deal) => deal.hidden);
}

function showPress(after, until) {
  const letters = [...byId("press").querySelectorAll("article")];
  for (const letter of letters) {
    const written = Number(letter.dataset.time);
    letter.hidden = written <= after || written > until;
  }
  byId("press").hidden = letters.every((letter) => letter.hidden);
}

// The address holds the phase and the perspective, for a reload or a bookmark.
function writeAddress() {
  const place = new URLSearchParams({ phase: reel()[index].code });
  if (chooser.selectedIndex) place.set("view", chooser.value);
  try {
    history.replaceState(null, "", `#${place}`);
  } catch {
    // Some viewers of attachments forbid it. The replay works without.
  }
}

function readAddress() {
  const place = new URLSearchParams(location.hash.slice(1));
  chooser.selectedIndex = Math.max(0, [...chooser.options].findIndex((each) => each.value === place.get("view")));
  index = Math.max(0, reel().findIndex((frame) => frame.code === place.get("phase")));
  show();
}

// The orders above the chart differ in length. A reader who has scrolled down to it keeps it in its place.
function holdingChart(change) {
  const chart = () => document.querySelector(".centres:not([hidden])")?.getBoundingClientRect();
  const before = chart();
  const isWatched = before && scrollY > 0 && before.top + before.height / 2 < innerHeight;
  change();
  if (isWatched) scrollBy(0, Math.round(chart().top) - Math.round(before.top));
}

function go(wanted) {
  index = Math.max(0, Math.min(wanted, reel().length - 1));
  holdingChart(show);
  writeAddress();
}

function showFocus() {
  const [x, y] = reel()[index].focus;
  pane.scrollTo(x * pane.scrollWidth - pane.clientWidth / 2, y * pane.scrollHeight - pane.clientHeight / 2);
}

function zoom(on) {
  pane.classList.toggle("zoomed", on);
  pane.tabIndex = on ? 0 : -1;
  byId("zoom").setAttribute("aria-pressed", on);
  for (const hint of document.querySelectorAll(".pan-hint")) hint.hidden = !on;
  showFocus();
  if (on) pane.scrollIntoView({ block: "nearest" });
}

const moves = {
  first: () => go(0),
  previous: () => go(index - 1),
  next: () => go(index + 1),
  last: () => go(Infinity),
};
const keys = { Home: moves.first, ArrowLeft: moves.previous, ArrowRight: moves.next, End: moves.last };
const pans = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", move);
byId("zoom")?.addEventListener("click", () => zoom(!isZoomed()));
slider.addEventListener("input", () => go(slider.valueAsNumber));
chooser.addEventListener("change", () => {
  go(index);
  // What one power sees is fog to another. The whole board is clear wherever the map stands.
  if (isZoomed() && chooser.selectedIndex) showFocus();
});
window.addEventListener("hashchange", readAddress);

// The arrows move an enlarged map, except where the slider or the list of perspectives needs them.
function actionOf({ key, shiftKey, target }) {
  if (!isZoomed()) return shiftKey ? undefined : keys[key];
  if (key === "Escape") return () => zoom(false);
  const pan = pans[key];
  if (!pan || shiftKey || target === slider || (target === chooser && pan[1])) return keys[key];
  return () => pane.scrollBy((pan[0] * pane.clientWidth) / 8, (pan[1] * pane.clientHeight) / 8);
}

document.addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (action && !(event.altKey || event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    action();
  }
});

// A finger scrolls the enlarged map by itself. A mouse needs this.
let grip;
pane?.addEventListener("pointerdown", (event) => {
  if (isZoomed() && event.pointerType === "mouse" && event.button === 0 && event.target !== pane) {
    grip = { x: pane.scrollLeft + event.clientX, y: pane.scrollTop + event.clientY };
    pane.setPointerCapture(event.pointerId);
  }
});
pane?.addEventListener("pointermove", (event) => {
  if (pane.hasPointerCapture(event.pointerId)) pane.scrollTo(grip.x - event.clientX, grip.y - event.clientY);
});

document.body.classList.add("running");
readAddress();
