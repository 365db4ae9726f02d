// Words stay readable: below this scale the picture takes a narrower form instead of shrinking.
const MIN_SCALE = 0.82;
// At a projector, seeing both texts at once is worth somewhat smaller type.
const MIN_SCALE_PRESENTING = 0.75;

const wordsOf = (element) => element.dataset.words.split(" ");

function light(svg, words) {
  const ids = [...svg.querySelectorAll("[data-word]")]
    .filter(({ dataset }) => (dataset.holds ?? dataset.word).split(" ").some((id) => words.includes(id)))
    .map((node) => node.dataset.word);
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
      const [fact, label, text] = ["span", "small", "bdi"].map((tag) => document.createElement(tag));
      label.textContent = name;
      text.textContent = value;
      fact.append(label, text);
      return fact;
    }),
  );
}

function makeInteractive(svg, card, cards, openPhrase) {
  const words = [...svg.querySelectorAll("[data-word]")];
  const more = Object.keys(cards).length ? "; click it for details." : ".";
  const hasPhrases = svg.querySelector(".phrase") !== null;
  const advice = hasPhrases
    ? "Each box is a phrase. Click one to open its clause into words."
    : `Point at a word to light its links and arcs${more}`;
  const hint = words.length ? [[advice, ""]] : [];
  let chosen = null;
  const rest = () => light(svg, chosen ? [chosen] : []);
  const choose = (id) => {
    if (hasPhrases && id) return openPhrase(id);
    chosen = id === chosen ? null : id;
    fillCard(card, cards[chosen] ?? hint);
    rest();
  };
  const row = (side) => words.filter((word) => word.dataset.word[0] === side);
  const isUpright = svg.querySelector(".upright") !== null;
  const centre = (word) => {
    const { x, y, width, height } = word.getBBox();
    return isUpright ? y + height / 2 : x + width / 2;
  };
  const [before, after, toA, toB] = isUpright ? ["Up", "Down", "Left", "Right"] : ["Left", "Right", "Up", "Down"];
  const distance = (word, to) => Math.abs(centre(word) - centre(to));
  const nearest = (side, to) =>
    row(side).sort((one, other) => distance(one, to) - distance(other, to))[0];

  words.forEach((word, index) => {
    const id = word.dataset.word;
    word.setAttribute("role", "button");
    word.setAttribute("tabindex", "0");
    // Not on entering: a clause that opens under the resting pointer would start out greyed.
    word.onmousemove = word.onfocus = () => light(svg, [id]);
    word.onmouseleave = word.onblur = rest;
    word.onclick = () => choose(id);
    word.onkeydown = (event) => {
      const action = {
        Enter: () => choose(id),
        " ": () => choose(id),
        Escape: () => choose(null),
        [`Arrow${before}`]: () => words[index - 1]?.focus(),
        [`Arrow${after}`]: () => words[index + 1]?.focus(),
        [`Arrow${toA}`]: () => nearest("a", word)?.focus(),
        [`Arrow${toB}`]: () => nearest("b", word)?.focus(),
      }[event.key];
      if (!action) return;
      event.preventDefault();
      action();
    };
  });
  fillCard(card, hint);
}

function sizeOf(source) {
  const [, width, height] = source.match(/viewBox="0 0 (\d+) (\d+)"/);
  return { width: Number(width), height: Number(height) };
}

function showReading(box, data, open) {
  if (box.markup !== data.reading) {
    const scrolled = box.querySelector(".passages")?.scrollTop ?? 0;
    const isUnfolded = box.querySelector(".nuances")?.open;
    const hadFocus = box.contains(box.getRootNode().activeElement);
    box.innerHTML = box.markup = data.reading;
    box.querySelector(".nuances")?.toggleAttribute("open", Boolean(isUnfolded));
    const chosen = box.querySelector(".chosen");
    if (chosen) {
      const list = chosen.parentElement;
      const isSeen = chosen.offsetTop >= scrolled && chosen.offsetTop + chosen.offsetHeight <= scrolled + list.clientHeight;
      list.scrollTop = isSeen ? scrolled : chosen.offsetTop - Math.max(list.clientHeight - chosen.offsetHeight, 0) / 2;
      const evidence = box.querySelector(".evidence");
      const source = box.querySelector(".source");
      if (evidence) source.scrollTop = evidence.getBoundingClientRect().top - source.getBoundingClientRect().top - 30;
      if (hadFocus) chosen.querySelector(".choose").focus({ preventScroll: true });
    }
  }
  box.onclick = (event) => {
    // A tap on a phrase is for its counterpart, which drawing anew would put out.
    const isPhrase = event.target.closest("[data-own]") && !event.target.closest(".claims");
    if (isPhrase || event.target.closest("summary") || !box.querySelector(".chosen")) return;
    const passage = event.target.closest("[data-passage]")?.dataset.passage;
    if (passage && passage !== box.querySelector(".chosen").dataset.passage) open({ passage: Number(passage) });
  };
}

export default function ({ data, parentElement, setTriggerValue }) {
  const find = (selector) => parentElement.querySelector(selector);
  const canvas = find(".canvas");
  const prose = find(".prose");
  const back = find(".back");
  const open = (wanted) => setTriggerValue("open", wanted);
  prose.classList.toggle("large", data.presenting);
  find(".bar").classList.toggle("quiet", data.presenting);
  showReading(prose, data, open);
  if (!prose.isEnlivened) enliven(prose, (words) => light(canvas.firstChild, words));
  prose.isEnlivened = true;
  const hasClosed = !back.hidden && !data.isOpened;
  const hasOpened = back.hidden && data.isOpened;
  back.hidden = !data.isOpened;
  back.onclick = () => open({});

  let form;
  const resize = () => {
    const sizes = data.forms.map(sizeOf);
    const fitting = sizes.findIndex(({ width }) => width * MIN_SCALE <= canvas.clientWidth);
    form = fitting < 0 ? sizes.length - 1 : fitting;
    if (canvas.source !== data.forms[form]) {
      canvas.source = data.forms[form];
      const parsed = new DOMParser().parseFromString(canvas.source, "image/svg+xml");
      canvas.replaceChildren(parsed.documentElement);
      makeInteractive(canvas.firstChild, find(".card"), data.cards, (phrase) => {
        canvas.opener = phrase;
        open({ phrase });
      });
    }
    const { width, height } = sizes[form];
    // The picture grows only into what the score and the notes leave of the screen.
    const tallest = data.presenting
      ? Math.max(MIN_SCALE_PRESENTING, (innerHeight - 235 - prose.offsetHeight - back.offsetHeight) / height)
      : Math.max(1, (innerHeight - 480) / height);
    const largest = Math.min(canvas.querySelector(".upright") ? 1 : data.maxScale, tallest);
    canvas.firstChild.style.width = `${Math.floor(Math.min(width * largest, canvas.clientWidth))}px`;
  };
  for (const button of parentElement.querySelectorAll("[data-format]")) {
    button.hidden = button.dataset.format === "tex" && !data.tikz.length;
    button.onclick = async () => {
      const { format } = button.dataset;
      const blob = format === "tex" ? new Blob([data.tikz[form]]) : standalone(canvas.source, canvas.firstChild);
      save(format === "png" ? await toPng(blob) : blob, `${data.name}.${format}`);
    };
  }
  resize();
  // The element that had the focus is gone, and the picture may have moved out of sight.
  if (canvas.opener && hasOpened) back.focus();
  if (canvas.opener && hasClosed) canvas.querySelector(`[data-word="${canvas.opener}"]`)?.focus();
  // Streamlit cleans up only on removal, and an earlier call's observer would draw its old picture.
  canvas.resize = resize;
  canvas.observer ??= new ResizeObserver(() => requestAnimationFrame(() => canvas.resize()));
  canvas.observer.observe(canvas);
  return () => canvas.observer.disconnect();
}
