// Filters a redline by class, and steps through its changes. Returns a function that undoes this.
function reviewRedline(root, { onOverrule, onOpen } = {}) {
  const all = (selector, within = root) => [...within.querySelectorAll(selector)];
  const notes = all(".note").sort((one, other) => one.dataset.change - other.dataset.change);
  const boxes = Object.fromEntries(all(".toolbar input").map((box) => [box.value, box]));
  const isWanted = (element) => boxes[element.dataset.class].checked;
  // A run of renumbered clauses is one stop. Its other notes show when their number is clicked.
  const isStop = (note) => isWanted(note) && !note.matches(".in-run");
  const current = () => Number(root.dataset.current ?? -1);

  function refresh() {
    for (const element of all("[data-change]")) {
      element.classList.toggle("muted", !isWanted(element));
      element.classList.toggle("current", Number(element.dataset.change) === current());
    }
    for (const note of notes) {
      note.hidden = !(isStop(note) || (isWanted(note) && note === notes[current()]));
    }
    for (const line of all(".listed button")) {
      line.classList.toggle("current", Number(line.dataset.goto) === current());
    }
    all(".row.changed").forEach((row) => (row.hidden = !all("[data-change]", row).some(isWanted)));
    const stops = notes.filter(isStop);
    const place = stops.indexOf(notes[current()]) + 1;
    all(".place").forEach((counter) => (counter.textContent = `${place || "–"} of ${stops.length}`));
  }

  function go(note) {
    if (!note) return;
    root.dataset.current = note.dataset.change;
    boxes[note.dataset.class].checked = true;
    refresh();
    note.focus({ preventScroll: true });
    const mark = note.parentElement.querySelector(".version .current") ?? note;
    const isNear = note.getBoundingClientRect().bottom - mark.getBoundingClientRect().top < innerHeight / 3;
    if (isNear) note.scrollIntoView({ block: "center" });
    else mark.scrollIntoView({ block: "start" });
  }

  const next = () => go(notes.slice(current() + 1).find(isStop));
  const previous = () => go(notes.slice(0, Math.max(current(), 0)).findLast(isStop));

  function show(element, block) {
    element?.focus({ preventScroll: true });
    element?.scrollIntoView({ block });
  }

  // Goes back to the list: to the line of the current change, or else to the nearest before it.
  function showList() {
    const line = all(".listed button").findLast((line) => Number(line.dataset.goto) <= current());
    if (line) show(line, "center");
    else show(root.querySelector(".overview"), "start");
  }

  root.onclick = ({ target }) => {
    const { dataset } = target.closest("button, .version [data-change]:not(.muted)") ?? { dataset: {} };
    if (dataset.step) (dataset.step > 0 ? next : previous)();
    else if ("list" in dataset) showList();
    else if ("legend" in dataset) show(root.querySelector(".legend"), "center");
    else if ("open" in dataset) onOpen(Number(target.closest(".note").dataset.change));
    else go(notes[dataset.goto ?? dataset.change]);
  };
  root.onchange = ({ target }) => {
    if (target.matches("select")) {
      root.dataset.current = target.closest(".note").dataset.change;
      onOverrule(current(), target.value);
    }
    refresh();
  };
  const pressed = (event) => {
    const action = { j: next, k: previous, l: showList }[event.key?.toLowerCase()];
    const isTyping = event.composedPath()[0].matches?.("textarea, input:not([type=checkbox])");
    const isCovered = document.querySelector("[role=dialog]");
    if (!action || isTyping || isCovered || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", pressed);
  refresh();
  return () => removeEventListener("keydown", pressed);
}
