// Sends the clicks and keys that correct links, so that none is lost or meets the wrong picture.
// After so many milliseconds without an answer a message is sent again, and then ever more seldom.
const FIRST_PATIENCE = 2000;
const OWN_KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", " ", "Escape"];

function editorOf(canvas) {
  let lastNumber = 0;
  let unconfirmed = [];
  let timer;
  const typedAhead = [];

  // With Caps Lock, a letter is the same key.
  const keyOf = ({ key }) => (key.length === 1 ? key.toLowerCase() : key);
  const isPlain = (event) => !(event.ctrlKey || event.metaKey || event.altKey);
  const isTurning = () => unconfirmed.some(({ key }) => canvas.data.turningKeys.includes(key));

  // A run may swallow a message, so each repeats all actions that are not confirmed yet.
  const send = (patience = FIRST_PATIENCE) => {
    clearTimeout(timer);
    if (!unconfirmed.length || !canvas.isConnected) return;
    canvas.send([...unconfirmed]);
    timer = setTimeout(() => send(2 * patience), patience);
  };
  const act = (key, ends) => {
    lastNumber = Math.max(lastNumber, canvas.data.lastAction) + 1;
    unconfirmed.push({ number: lastNumber, key, subject: canvas.data.subject, ...ends });
    send();
  };
  const choose = (ends, event) => act(event.shiftKey ? "shift-click" : "click", ends);
  const press = (ends, event) => {
    const isChoice = ends && ["Enter", " "].includes(event.key);
    if (!isPlain(event) || !(isChoice || canvas.data.keys.includes(keyOf(event)))) return false;
    event.preventDefault();
    event.stopPropagation();
    if (isChoice) choose(ends, event);
    else act(keyOf(event), ends);
    return true;
  };

  const holdBack = (event) => {
    if (!isTurning() || !isPlain(event) || ![...OWN_KEYS, ...canvas.data.keys].includes(keyOf(event))) return;
    event.preventDefault();
    event.stopPropagation();
    typedAhead.push({ key: event.key, shiftKey: event.shiftKey });
  };
  canvas.addEventListener("keydown", holdBack, true);

  // Called with each answer of the server, once its picture is drawn.
  const catchUp = () => {
    unconfirmed = unconfirmed.filter(({ number }) => number > canvas.data.lastAction);
    while (typedAhead.length && !isTurning()) {
      const event = new KeyboardEvent("keydown", typedAhead.shift());
      (canvas.getRootNode().activeElement ?? canvas.querySelector("[tabindex]"))?.dispatchEvent(event);
    }
  };
  return { choose, press, catchUp };
}
