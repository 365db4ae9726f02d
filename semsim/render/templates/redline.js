// Filters a redline by class, and steps through its changes. Returns a function that undoes this.
function reviewRedline(root, { onOverrule, onOpen } = {}) {
  const all = (selector, within = root) => [...within.querySelectorAll(selector)];
  const notes = all(".note").sort((one, other) => one.dataset.change - other.dataset.change);
  const isWanted = ({ dataset }) => root.querySelector(`input[value=${dataset.class}]`).checked;
  const current = () => Number(root.dataset.current ?? -1);

  function refresh() {
    for (const element of all("[data-change]")) {
      element.classList.toggle("muted", !isWanted(element));
      element.classList.toggle("current", Number(element.dataset.change) === current());
    }
    notes.forEach((note) => (note.hidden = !isWanted(note)));
    all(".row.changed").forEach((row) => (row.hidden = !all("[data-change]", row).some(isWanted)));
    all(".outline .tag").forEach((tag) => (tag.hidden = !isWanted(tag)));
    all(".outline button").forEach((line) => (line.hidden = !all(".tag", line).some(isWanted)));
    const shown = notes.filter(isWanted);
    const place = shown.indexOf(notes[current()]) + 1;
    all(".place").forEach((counter) => (counter.textContent = `${place || "–"} of ${shown.length}`));
  }

  function go(note) {
    if (!note) return;
    root.dataset.current = note.dataset.change;
    refresh();
    note.focus({ preventScroll: true });
    const mark = note.parentElement.querySelector(".version .current") ?? note;
    const isNear = note.getBoundingClientRect().bottom - mark.getBoundingClientRect().top < innerHeight / 2;
    (isNear ? note : mark).scrollIntoView({ block: "center" });
  }

  const from = (start) => notes.slice(start).find(isWanted);
  const step = (by) => go(by > 0 ? from(current() + 1) : notes.slice(0, Math.max(current(), 0)).findLast(isWanted));

  root.onclick = ({ target }) => {
    const { dataset } = target.closest("button, .version [data-change]") ?? { dataset: {} };
    if (dataset.step) step(Number(dataset.step));
    else if ("open" in dataset) onOpen(Number(target.closest(".note").dataset.change));
    else if (dataset.goto ?? dataset.change) go(from(Number(dataset.goto ?? dataset.change)));
  };
  root.onchange = ({ target }) => {
    if (target.matches("select")) onOverrule(Number(target.closest(".note").dataset.change), target.value);
    else refresh();
  };
  const pressed = (event) => {
    const isTyping = event.composedPath()[0].matches?.("textarea, input[type=text], select, [role=dialog] *");
    const by = { j: 1, k: -1 }[event.key.toLowerCase()];
    if (by && !(isTyping || event.ctrlKey || event.metaKey || event.altKey)) step(by);
  };
  addEventListener("keydown", pressed);
  refresh();
  return () => removeEventListener("keydown", pressed);
}
