"use strict";
// Text from documents reaches the page only through textContent and value, never as markup.

const byId = (id) => document.getElementById(id);
const editor = byId("editor");
const form = editor.querySelector("form");
const picked = { source: null, failure: null };
let editing = null;
let unsaved = false;

const cards = Array.from(document.querySelectorAll("article"), (element) => {
  const stored = JSON.parse(element.dataset.record);
  const { accepted, verified, ...results } = stored.checks;
  return {
    element,
    stored,
    // A person may overrule a person, but a question that failed a check needs an edit.
    failed: Object.values(results).includes(false) || (verified === false && accepted !== false),
    sources: JSON.parse(element.dataset.sources),
    evidence: stored.evidence.map((item) => `${item.text} ${item.source}`).join(" "),
    accepted,
    edit: null,
  };
});

// The record as it will be downloaded.
function reviewed({ stored, failed, accepted, edit }) {
  if (failed && !edit) return stored;
  let checks = { ...stored.checks, accepted };
  if (edit) {
    checks = { verified: null, edited: true, accepted, reason: "edited by a person after the checks" };
  } else if (stored.checks.accepted === false) {
    Object.assign(checks, { verified: null, reason: "restored by a person" });
  }
  if (accepted === false) Object.assign(checks, { verified: false, reason: "rejected by a person" });
  return { ...stored, ...edit, checks };
}

function standing({ checks }) {
  if (checks.verified === false || checks.accepted === false) return "rejected";
  return checks.verified && !checks.edited ? "verified" : "unverified";
}

function draw(card) {
  const part = (selector) => card.element.querySelector(selector);
  const record = reviewed(card);
  card.element.dataset.standing = part(".badge").textContent = standing(record);
  card.element.classList.toggle("edited", Boolean(record.checks.edited));
  part("h2").textContent = record.question;
  part(".given strong").textContent = record.answer;
  part(".reason").textContent = record.checks.reason;
  part(".accept").setAttribute("aria-pressed", card.accepted === true);
  part(".reject").setAttribute("aria-pressed", card.accepted === false);
  part(".accept").hidden = part(".reject").hidden = card.failed && !card.edit;
  part(".undo").hidden = !card.edit;
}

function matches(card) {
  const record = reviewed(card);
  const status = byId("status").value;
  const statuses = ["", standing(record)];
  if (standing(record) !== "rejected") statuses.push(card.accepted ? "accepted" : "pending");
  const text = `${record.question} ${record.answer} ${card.evidence}`.toLowerCase();
  return (
    statuses.includes(status) &&
    ["", record.reasoning].includes(byId("reasoning").value) &&
    [null, card.element.dataset.failure].includes(picked.failure) &&
    [null, ...card.sources].includes(picked.source) &&
    text.includes(byId("search").value.trim().toLowerCase())
  );
}

function refresh() {
  const totals = { verified: 0, unverified: 0, rejected: 0 };
  let shown = 0;
  for (const card of cards) {
    totals[card.element.dataset.standing] += 1;
    card.element.hidden = !matches(card);
    shown += !card.element.hidden;
  }
  const counts = Object.entries(totals).filter(([, count]) => count);
  byId("totals").textContent = counts.map(([name, count]) => `${count} ${name}`).join(" · ");
  byId("shown").textContent = `${shown} of ${cards.length}`;
  byId("nothing").hidden = shown > 0;
}

function change(card, changes) {
  Object.assign(card, changes);
  unsaved = true;
  draw(card);
  refresh();
}

function download(name, records) {
  const lines = records.map((record) => `${JSON.stringify(record)}\n`);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  link.download = name;
  link.click();
  unsaved = false;
}

for (const card of cards) {
  const on = (selector, act) => card.element.querySelector(selector).addEventListener("click", act);
  const toggle = (choice) => change(card, { accepted: card.accepted === choice ? undefined : choice });
  on(".accept", () => toggle(true));
  on(".reject", () => toggle(false));
  on(".undo", () => change(card, { edit: null, accepted: card.stored.checks.accepted }));
  on(".edit", () => {
    editing = card;
    for (const name of ["question", "answer"]) form.elements[name].value = reviewed(card)[name];
    editor.showModal();
  });
  draw(card);
}

form.addEventListener("submit", (event) => {
  const tidy = (text) => text.trim().replace(/\s+/g, " ");
  for (const name of ["question", "answer"]) form.elements[name].value = tidy(form.elements[name].value);
  if (!form.reportValidity()) return event.preventDefault();
  const edit = { question: form.elements.question.value, answer: form.elements.answer.value };
  const same = Object.keys(edit).every((name) => edit[name] === tidy(editing.stored[name]));
  const accepted = same && editing.failed ? editing.stored.checks.accepted : true;
  change(editing, { edit: same ? null : edit, accepted });
});
byId("cancel").addEventListener("click", () => editor.close());

const bars = document.querySelectorAll("[data-filter]");
for (const bar of bars) {
  bar.addEventListener("click", () => {
    picked[bar.dataset.filter] = picked[bar.dataset.filter] === bar.value ? null : bar.value;
    for (const other of bars) {
      other.setAttribute("aria-pressed", picked[other.dataset.filter] === other.value);
    }
    refresh();
  });
}
for (const id of ["search", "reasoning", "status"]) byId(id).addEventListener("input", refresh);

byId("download-all").addEventListener("click", () => download("reviewed.jsonl", cards.map(reviewed)));
byId("download-kept").addEventListener("click", () => {
  download("kept.jsonl", cards.map(reviewed).filter((record) => standing(record) !== "rejected"));
});
window.addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
refresh();
