// Words stay readable: below this scale the picture takes a narrower form instead of shrinking.
const MIN_SCALE = 0.82;
// At a projector, seeing both texts at once is worth somewhat smaller type.
const MIN_SCALE_PRESENTING = 0.75;
// As in the style sheet: a taller grid scrolls.
const GRID_SHARE_OF_SCREEN = 0.85;
// Pixels of the first screen that a picture leaves to the texts, the verdict and its own bar.
const BESIDE_THE_PICTURE = 480;
// Pixels between a picture that just fits and the end of the screen.
const CLEARANCE = 6;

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

function makeInteractive(svg, card, cards, openPhrase, editor) {
  const words = [...svg.querySelectorAll("[data-word]")];
  const more = Object.keys(cards).length ? "; click it for details." : ".";
  const hasPhrases = svg.querySelector(".phrase") !== null;
  let advice = `Point at a word to light its links and arcs${more}`;
  if (hasPhrases) advice = "Each box is a phrase. Click one to open its clause into words.";
  if (editor) advice = "Click a word of one text and then one of the other to change their link.";
  const hint = words.length ? [[advice, ""]] : [];
  let chosen = null;
  const rest = () => light(svg, chosen ? [chosen] : []);
  const choose = (id) => {
    if (hasPhrases && id) return openPhrase(id);
    chosen = id === chosen ? null : id;
    if (editor) words.forEach((word) => word.classList.toggle("picked", word.dataset.word === chosen));
    fillCard(card, cards[chosen] ?? hint);
    rest();
  };
  // The two ends of a link, if the chosen word and this one are in different texts.
  const endsWith = (id) => {
    if (!editor || !chosen || chosen[0] === id[0]) return null;
    return Object.fromEntries([chosen, id].map((name) => [name[0], Number(name.slice(1))]));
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

  // The arrow keys follow the page, also where a text runs from right to left.
  const inPlace = ["a", "b"].flatMap((side) => row(side).sort((one, other) => centre(one) - centre(other)));

  inPlace.forEach((word, index) => {
    const id = word.dataset.word;
    word.setAttribute("role", "button");
    word.setAttribute("tabindex", "0");
    // Not on entering: a clause that opens under the resting pointer would start out greyed.
    word.onmousemove = word.onfocus = () => light(svg, [id]);
    word.onmouseleave = word.onblur = rest;
    word.onclick = (event) => {
      if (!endsWith(id)) return choose(id);
      editor.choose(endsWith(id), event);
      choose(null);
    };
    word.onkeydown = (event) => {
      if (editor?.press(endsWith(id), event)) return choose(null);
      const action = {
        Enter: () => choose(id),
        " ": () => choose(id),
        Escape: () => choose(null),
        [`Arrow${before}`]: () => inPlace[index - 1]?.focus(),
        [`Arrow${after}`]: () => inPlace[index + 1]?.focus(),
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

// A picture shrinks a little if all of it then fits the first screen, and grows into spare room.
function scaleAtADesk(canvas, height, isGrid) {
  const scrolled = document.querySelector('[data-testid="stMain"]')?.scrollTop ?? 0;
  const top = canvas.getBoundingClientRect().top + scrolled;
  const fitting = (innerHeight - top - CLEARANCE) / height;
  if (!isGrid && MIN_SCALE <= fitting && fitting < 1) return fitting;
  return Math.max(1, (innerHeight - BESIDE_THE_PICTURE) / height);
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

  const openPhrase = (phrase) => {
    canvas.opener = phrase;
    open({ phrase });
  };
  canvas.data = data;
  canvas.send = (actions) => setTriggerValue("act", actions);
  const editor = data.keys ? (canvas.editor ??= editorOf(canvas)) : null;
  const draw = (source) => {
    const focused = canvas.querySelector(":focus");
    const texts = canvas.querySelector("desc")?.textContent;
    canvas.source = source;
    canvas.replaceChildren(new DOMParser().parseFromString(source, "image/svg+xml").documentElement);
    canvas.hasOtherTexts = canvas.querySelector("desc")?.textContent !== texts || canvas.subject !== data.subject;
    canvas.subject = data.subject;
    if (canvas.hasOtherTexts) {
      canvas.cursor = null;
      canvas.scrollTo(0, 0);
    }
    if (canvas.querySelector(".grid")) makeGridInteractive(canvas, find(".card"), data.cards, editor);
    else makeInteractive(canvas.firstChild, find(".card"), data.cards, openPhrase, editor);
    // Another picture that has the focus keeps it.
    const takesFocus = focused || (canvas.hasOtherTexts && !document.activeElement?.shadowRoot?.querySelector(".canvas :focus"));
    if (editor && takesFocus) {
      const same = canvas.hasOtherTexts ? null : canvas.querySelector(`[data-word="${focused.dataset.word}"]`);
      (same ?? canvas.querySelector("[tabindex]"))?.focus({ preventScroll: true });
    }
  };

  let form;
  const resize = () => {
    const sizes = data.forms.map(sizeOf);
    const isGrid = data.forms[0].includes('class="grid"');
    const fitting = sizes.findIndex(({ width, height }) =>
      width * MIN_SCALE <= canvas.clientWidth && (!isGrid || height <= innerHeight * GRID_SHARE_OF_SCREEN));
    form = fitting < 0 ? sizes.length - 1 : fitting;
    if (canvas.source !== data.forms[form] || canvas.subject !== data.subject) draw(data.forms[form]);
    const { width, height } = sizes[form];
    // The picture grows only into what the score and the notes leave of the screen.
    const tallest = data.presenting
      ? Math.max(MIN_SCALE_PRESENTING, (innerHeight - 235 - prose.offsetHeight - back.offsetHeight) / height)
      : scaleAtADesk(canvas, height, isGrid);
    const largest = Math.min(isGrid || canvas.querySelector(".upright") ? 1 : data.maxScale, tallest);
    // A grid that is too wide even in its smallest form scrolls.
    const room = isGrid ? Math.max(canvas.clientWidth, width * MIN_SCALE) : canvas.clientWidth;
    canvas.firstChild.style.width = `${Math.floor(Math.min(width * largest, room))}px`;
  };
  for (const button of parentElement.querySelectorAll("[data-format]")) {
    const { format } = button.dataset;
    button.hidden = (format === "tex" && !data.tikz.length) || (format === "tsv" && !data.links);
    button.onclick = async () => {
      const text = { tex: data.tikz[form], tsv: data.links }[format];
      const blob = text ? new Blob([text]) : standalone(canvas.source, canvas.firstChild);
      save(format === "png" ? await toPng(blob) : blob, `${data.name}.${format}`);
    };
  }
  resize();
  editor?.catchUp();
  // The element that had the focus is gone, and the picture may have moved out of sight.
  if (canvas.opener && hasOpened) back.focus();
  if (canvas.opener && hasClosed) canvas.querySelector(`[data-word="${canvas.opener}"]`)?.focus();
  // Streamlit cleans up only on removal, and an earlier call's observer would draw its old picture.
  canvas.resize = resize;
  canvas.observer ??= new ResizeObserver(() => requestAnimationFrame(() => canvas.resize()));
  canvas.observer.observe(canvas);
  requestAnimationFrame(() => canvas.resize()); // what stands above may still move the picture
  // What stands above may still grow or shrink, which moves the picture without resizing it.
  canvas.observer.observe(document.querySelector('[data-testid="stMainBlockContainer"]') ?? canvas);
  return () => canvas.observer.disconnect();
}
