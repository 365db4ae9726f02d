// An overruled class draws the redline anew. Returns a function that restores the visitor's place.
function rememberPlace(box) {
  const all = (selector) => [...box.querySelectorAll(selector)];
  const current = box.querySelector(".redline").dataset.current;
  const noteOf = (change) => box.querySelector(`.note[data-change="${change}"]`);
  const rowTop = () => noteOf(current)?.parentElement.getBoundingClientRect().top;
  const ticks = all("input").map((input) => input.checked);
  const openFolds = all("details[open]").map((details) => details.dataset.row);
  const focused = box.getRootNode().activeElement;
  const focusedChange = focused?.closest(".note")?.dataset.change;
  const top = rowTop();

  return (review) => {
    if (current) box.querySelector(".redline").dataset.current = current;
    all("input").forEach((input, index) => (input.checked = ticks[index]));
    all("details").forEach((details) => (details.open = openFolds.includes(details.dataset.row)));
    noteOf(current)?.closest("details")?.setAttribute("open", "");
    review();
    // The list above has gained or lost a line.
    if (noteOf(current)?.parentElement.checkVisibility()) {
      document.querySelector("[data-testid=stMain]").scrollBy(0, rowTop() - top);
    }
    if (!focused) return;
    const note = noteOf(focusedChange ?? current);
    const control = focused.matches("select") ? note.querySelector("select") : note;
    const target = control?.checkVisibility() ? control : box.querySelector("[data-step='1']");
    target.focus({ preventScroll: true });
  };
}

export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".box");

  function review() {
    box.stop?.();
    box.stop = reviewRedline(box.querySelector(".redline"), {
      // All are sent each time, since the server may see only the last of two quick messages.
      onOverrule: (change, name) => setTriggerValue("overrule", [...box.overrules.set(change, name)]),
      onOpen: (change) => setTriggerValue("open", change),
    });
  }

  if (box.name !== data.name) {
    box.name = data.name;
    box.overrules = new Map();
    box.innerHTML = box.markup = data.markup;
    review();
  } else if (box.markup !== data.markup) {
    const restorePlace = rememberPlace(box);
    box.innerHTML = box.markup = data.markup;
    restorePlace(review);
  } else {
    review();
  }
  return () => box.stop();
}
