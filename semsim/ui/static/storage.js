// The browser's half of storage.py. It uses IndexedDB, since a model is too large for localStorage.
// The database keeps version 1, because an open tab of an earlier release would block an upgrade.
const DATABASE = "semsim";
const STORE = "kept";
const FORMAT = "format";

// Tabs of earlier releases announce their changes on this channel too.
const otherTabs = new BroadcastChannel("semsim");
// What the server sent last, and the way to answer it.
let server;
// What this tab has done for the server's session. A restart of the server begins another.
let session;
let queue = Promise.resolve();

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

// Does the work wholly or not at all. No connection stays open, since one may not outlast a sleep.
async function inTransaction(mode, work) {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  const transaction = database.transaction(STORE, mode);
  // A full disk shows only here, after each request has succeeded.
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  try {
    const [result] = await Promise.all([work(transaction.objectStore(STORE)), ended]);
    return result;
  } catch (error) {
    if (!transaction.error) transaction.abort();
    throw error;
  } finally {
    database.close();
  }
}

async function readAll(store) {
  const [names, contents] = await Promise.all([store.getAllKeys(), store.getAll()].map(resultOf));
  return new Map(names.map((name, index) => [name, contents[index]]));
}

async function write(store, change, format) {
  if (Number(await resultOf(store.get(FORMAT))) > Number(format)) {
    throw new Error("A newer semsim has written this store.");
  }
  store.put(format, FORMAT);
  for (const [name, content] of Object.entries(change.items)) {
    if (content === null) store.delete(name);
    else store.put(content, name);
  }
  for (const [name, content] of Object.entries(change.replaces)) {
    if ((await resultOf(store.get(name))) === content) store.delete(name);
  }
}

// The server takes a change for made, so it need not be told when that is so.
function noteAsKnown(known, change, format) {
  known.set(FORMAT, format);
  for (const name of Object.keys(change.replaces)) known.delete(name);
  for (const [name, content] of Object.entries(change.items)) {
    if (content === null) known.delete(name);
    else known.set(name, content);
  }
}

// Makes the changes that are not made yet, and returns the ids of those that the browser refused.
async function makeChanges({ changes, format }) {
  const refused = [];
  for (const change of changes.filter(({ id }) => !session.made.has(id))) {
    try {
      await inTransaction("readwrite", (store) => write(store, change, format));
    } catch (error) {
      console.warn(error);
      refused.push(change.id);
      continue;
    }
    session.made.add(change.id);
    noteAsKnown(session.known, change, format);
    otherTabs.postMessage({});
  }
  return refused;
}

const areEqual = (one, other) =>
  one.size === other.size && [...one].every(([name, content]) => other.get(name) === content);

async function synchronise(mustReport) {
  const { data } = server;
  if (session?.id !== data.session) {
    session = { id: data.session, made: new Set(), known: new Map(), refused: [], reports: 0 };
  }
  const refused = await makeChanges(data);
  const items = await inTransaction("readonly", readAll).catch(() => session.known);
  const hasNews = !areEqual(items, session.known) || String(refused) !== String(session.refused);
  if (hasNews || (data.awaits_report && session.reports === 0)) session.reports += 1;
  Object.assign(session, { known: items, refused });
  // A report that has not arrived is sent again.
  if (mustReport || server.data.reports < session.reports) {
    server.setTriggerValue("report", {
      session: session.id,
      number: session.reports,
      items: Object.fromEntries(items),
      made: [...session.made],
      refused,
    });
  }
}

function enqueue(mustReport = false) {
  if (server) queue = queue.then(() => synchronise(mustReport)).catch(console.warn);
}

otherTabs.onmessage = () => enqueue();
// A tab that the browser has frozen misses the others' messages.
document.addEventListener("visibilitychange", () => document.hidden || enqueue());

// After a reconnection Streamlit waits for the next click, which a new session would then ignore.
// A report starts that session at once.
const CONNECTION = "data-test-connection-state";
new MutationObserver(([{ target }]) => {
  if (target.getAttribute(CONNECTION) === "CONNECTED") enqueue(true);
}).observe(document.body, { subtree: true, attributeFilter: [CONNECTION] });

export default function ({ data, setTriggerValue }) {
  server = { data, setTriggerValue };
  enqueue();
}
