"use strict";

const byId = (id) => document.getElementById(id);
const search = byId("search");
const levels = [...document.querySelectorAll("#filters [type=checkbox]")];
const cards = [...document.querySelectorAll(".finding")];
const batches = [...document.querySelectorAll(".batch")];
const wordsOf = new Map();

function matches(card, words) {
  if (!wordsOf.has(card)) {
    wordsOf.set(card, `${card.firstChild.textContent} ${card.dataset.words}`.toLowerCase());
  }
  return words.every((word) => wordsOf.get(card).includes(word));
}

function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  const unwanted = levels.filter((box) => !box.checked).map((box) => box.value);
  const kind = byId("kind").value;
  const kernel = byId("kernel").value;
  let total = 0;
  for (const batch of batches) {
    let shown = 0;
    for (const card of batch.children) {
      const isShown =
        !unwanted.some((level) => card.classList.contains(level)) &&
        (!kind || card.dataset.kind === kind) &&
        (!kernel || card.dataset.kernel === kernel) &&
        (words.length === 0 || matches(card, words));
      card.toggleAttribute("hidden", !isShown);
      shown += isShown;
    }
    // A batch that is out of view takes its height from this.
    batch.style.setProperty("--cards", shown);
    batch.hidden = shown === 0;
    total += shown;
  }
  byId("shown").value = `${total} of ${cards.length}`;
  byId("no-match").hidden = total !== 0;
}

// Most bodies of a long page wait as text. It is ksan's own markup, with all else escaped.
function unpack(card) {
  const packed = card.querySelector(":scope > noscript");
  if (packed) {
    packed.outerHTML = packed.textContent;
  }
}

function openLinkedCard() {
  const card = byId(location.hash.slice(1));
  if (cards.includes(card)) {
    unpack(card);
    card.open = true;
    card.scrollIntoView();
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select, #search")) {
    return;
  }
  if (event.key === "/") {
    event.preventDefault();
    search.focus();
  } else if (event.key === "j" || event.key === "k") {
    const shown = cards.filter((card) => !card.hidden);
    const next = shown.indexOf(event.target.closest(".finding")) + (event.key === "j" ? 1 : -1);
    shown[Math.max(next, 0)]?.firstChild.focus();
  }
}

byId("filters").hidden = false;
byId("filters").addEventListener("input", filter);
byId("filters").addEventListener("change", filter);
byId("close-all").addEventListener("click", () => cards.forEach((card) => (card.open = false)));
document.addEventListener("toggle", (event) => unpack(event.target), true);
document.addEventListener("keydown", onKey);
addEventListener("hashchange", openLinkedCard);
// Only then has the browser put back what the controls held before a reload.
addEventListener("pageshow", () => {
  filter();
  openLinkedCard();
});
