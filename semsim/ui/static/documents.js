export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".box");
  if (box.markup !== data.markup) {
    // An overruled class draws it anew, which must not lose the visitor's place.
    const all = (selector) => [...box.querySelectorAll(selector)];
    const isSame = box.name === data.name;
    const current = box.querySelector(".redline")?.dataset.current;
    const [ticks, folds] = [all("input").map((own) => own.checked), all("details").map((own) => own.open)];
    const focused = all("select").indexOf(box.getRootNode().activeElement);
    box.innerHTML = box.markup = data.markup;
    box.name = data.name;
    if (isSame) {
      if (current) box.querySelector(".redline").dataset.current = current;
      all("input").forEach((own, k) => (own.checked = ticks[k]));
      all("details").forEach((own, k) => (own.open = folds[k]));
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
