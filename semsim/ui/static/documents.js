export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".box");
  if (box.markup !== data.markup) {
    // An overruled class draws it anew, which must not lose the visitor's place.
    const all = (selector) => [...box.querySelectorAll(selector)];
    const isSame = box.name === data.name;
    const current = box.querySelector(".redline")?.dataset.current;
    const ticks = all("input").map((input) => input.checked);
    const folds = all("details").map((details) => details.open);
    const focused = all("select").indexOf(box.getRootNode().activeElement);
    box.innerHTML = box.markup = data.markup;
    box.name = data.name;
    if (isSame) {
      if (current) box.querySelector(".redline").dataset.current = current;
      all("input").forEach((input, index) => (input.checked = ticks[index]));
      all("details").forEach((details, index) => (details.open = folds[index]));
      all("select")[focused]?.focus({ preventScroll: true });
    }
  }
  box.stop?.();
  box.stop = reviewRedline(box.querySelector(".redline"), {
    onOverrule: (change, name) => setTriggerValue("overrule", [change, name]),
    onOpen: (change) => setTriggerValue("open", change),
  });
  return () => box.stop();
}
