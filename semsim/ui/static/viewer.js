// Words stay readable: below this scale the picture scrolls instead of shrinking.
const MIN_SCALE = 0.82;
const MAX_CANVAS_SIDE = 16000;

const wordsOf = (element) => element.dataset.words.split(" ");

function light(svg, ids) {
  const lit = new Set(ids);
  svg.classList.toggle("focused", ids.length > 0);
  for (const element of svg.querySelectorAll("[data-words]")) {
    const touches = wordsOf(element).some((id) => ids.includes(id));
    element.classList.toggle("lit", touches);
    if (touches) wordsOf(element).forEach((id) => lit.add(id));
  }
  for (const word of svg.querySelectorAll("[data-word]")) {
    word.classList.toggle("lit", lit.has(word.dataset.word));
    word.classList.toggle("current", ids.includes(word.dataset.word));
  }
}

function fillCard(card, facts) {
  card.replaceChildren(
    ...facts.map(([name, value]) => {
      const [fact, label, text] = ["span", "small", "bdi"].map((t) => document.createElement(t));
      label.textContent = name;
      text.textContent = value;
      fact.append(label, text);
      return fact;
    }),
  );
}

function showNotes(box, svg, notes) {
  box.replaceChildren(
    ...notes.map((note) => {
      const chip = document.createElement(note.words.length ? "button" : "span");
      const cost = document.createElement("b");
      cost.textContent = note.cost;
      chip.append(note.text, cost);
      chip.className = `note ${note.severity}`;
      chip.onmouseenter = chip.onfocus = () => light(svg, note.words);
      chip.onmouseleave = chip.onblur = () => light(svg, []);
      chip.onclick = () =>
        svg.querySelector(".current")?.scrollIntoView({ block: "nearest", inline: "center" });
      return chip;
    }),
  );
}

function makeInteractive(svg, card, cards) {
  const words = [...svg.querySelectorAll("[data-word]")];
  const more = Object.keys(cards).length ? "; click it for details." : ".";
  const hint = words.length ? [[`Point at a word to light its links and arcs${more}`, ""]] : [];
  let chosen = null;
  const rest = () => light(svg, chosen ? [chosen] : []);
  const choose = (id) => {
    chosen = id === chosen ? null : id;
    fillCard(card, cards[chosen] ?? hint);
    rest();
  };
  const row = (side) => words.filter((word) => word.dataset.word[0] === side);
  const centre = (word) => word.getBBox().x + word.getBBox().width / 2;
  const nearest = (side, to) =>
    row(side).sort((p, q) => Math.abs(centre(p) - centre(to)) - Math.abs(centre(q) - centre(to)))[0];

  words.forEach((word, index) => {
    const id = word.dataset.word;
    word.setAttribute("role", "button");
    word.setAttribute("tabindex", "0");
    word.onmouseenter = word.onfocus = () => light(svg, [id]);
    word.onmouseleave = word.onblur = rest;
    word.onclick = () => choose(id);
    word.onkeydown = (event) => {
      const action = {
        Enter: () => choose(id),
        " ": () => choose(id),
        Escape: () => choose(null),
        ArrowLeft: () => words[index - 1]?.focus(),
        ArrowRight: () => words[index + 1]?.focus(),
        ArrowUp: () => nearest("a", word)?.focus(),
        ArrowDown: () => nearest("b", word)?.focus(),
      }[event.key];
      if (!action) return;
      event.preventDefault();
      action();
    };
  });
  fillCard(card, hint);
}

// The picture as it came, in the colours of the current theme.
function standalone(source, shown) {
  const copy = new DOMParser().parseFromString(source, "image/svg+xml").documentElement;
  const paper = getComputedStyle(shown.querySelector(".paper")).fill;
  copy.setAttribute("color", getComputedStyle(shown).color);
  copy.querySelectorAll(".paper").forEach((patch) => patch.setAttribute("fill", paper));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}

async function toPng(blob) {
  const image = new Image();
  image.src = URL.createObjectURL(blob);
  await image.decode();
  const scale = Math.min(2, MAX_CANVAS_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

function save(blob, name) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(blob);
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 10000);
}

export default function ({ data, parentElement }) {
  const find = (selector) => parentElement.querySelector(selector);
  const [scroller, fit] = [find(".scroller"), find(".fit")];
  const isNew = scroller.source !== data.svg;
  if (isNew) {
    scroller.source = data.svg;
    const parsed = new DOMParser().parseFromString(data.svg, "image/svg+xml");
    scroller.replaceChildren(parsed.documentElement);
    makeInteractive(scroller.firstChild, find(".card"), data.cards);
  }
  const svg = scroller.firstChild;
  find(".notes").classList.toggle("large", data.presenting);
  find(".bar").classList.toggle("quiet", data.presenting);
  showNotes(find(".notes"), svg, data.notes);

  const resize = () => {
    const width = svg.viewBox.baseVal.width;
    const fitting = scroller.clientWidth / width;
    // At a projector the picture takes what the score and the notes leave of the screen.
    const tallest = data.presenting ? (innerHeight - 295) / svg.viewBox.baseVal.height : Infinity;
    const largest = Math.min(data.maxScale, Math.max(MIN_SCALE, tallest));
    const scale = Math.min(largest, scroller.fitted ? fitting : Math.max(MIN_SCALE, fitting));
    svg.style.width = `${Math.floor(width * scale)}px`;
    fit.hidden = fitting >= MIN_SCALE;
    fit.textContent = scroller.fitted ? "Readable size" : "Scroll →, or fit to width";
  };
  fit.onclick = () => {
    scroller.fitted = !scroller.fitted;
    resize();
  };
  for (const button of parentElement.querySelectorAll("[data-format]")) {
    button.hidden = button.dataset.format === "tex" && !data.tikz;
    button.onclick = async () => {
      const { format } = button.dataset;
      const blob = format === "tex" ? new Blob([data.tikz]) : standalone(data.svg, svg);
      save(format === "png" ? await toPng(blob) : blob, `${data.name}.${format}`);
    };
  }
  resize();
  if (isNew) {
    // A short pair is centred, so on a narrow screen its start may lie far to the right.
    const start = svg.querySelector("[data-word]")?.getBoundingClientRect().left ?? 0;
    scroller.scrollLeft += start - scroller.getBoundingClientRect().left - 50;
  }
  const observer = new ResizeObserver(resize);
  observer.observe(scroller);
  return () => observer.disconnect();
}
