// Pointing at, tapping or tabbing to a phrase lights its counterpart and tells their relation.
function enliven(root, onLight = () => {}) {
  const light = (view, phrase) => {
    if (!view) return;
    const words = phrase?.dataset.words.split(" ") ?? [];
    for (const other of view.querySelectorAll("[data-own]")) {
      other.classList.toggle("lit", other.dataset.own.split(" ").some((id) => words.includes(id)));
    }
    view.querySelector(".relation").textContent = phrase?.dataset.relation ?? "";
    onLight(words);
  };
  const viewOf = (event) => event.target.closest?.(".reading-view");
  for (const type of ["pointerover", "focusin", "click"]) {
    root.addEventListener(type, (event) => light(viewOf(event), event.target.closest?.("[data-relation]")));
  }
  for (const type of ["pointerout", "focusout"]) {
    root.addEventListener(type, (event) => event.pointerType === "touch" || light(viewOf(event), null));
  }
}
