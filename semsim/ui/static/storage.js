// IndexedDB, since a trained model is too large for localStorage.
const STORE = "kept";
const sent = {};
let database;

const settled = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

async function store(mode) {
  if (!database) {
    const opening = indexedDB.open("semsim");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = settled(opening);
  }
  return (await database).transaction(STORE, mode).objectStore(STORE);
}

export default function ({ data, setTriggerValue }) {
  const isFirst = !window.semsimTabs;
  const tabs = (window.semsimTabs ??= new BroadcastChannel("semsim"));
  // A browser that allows no storage only loses this convenience.
  const attempt = (work) => work().catch(console.warn);
  tabs.onmessage = ({ data: changed }) => {
    Object.assign(sent, changed);
    setTriggerValue("found", changed);
  };
  if (isFirst) {
    attempt(async () => {
      const own = await store("readonly");
      const [names, contents] = await Promise.all([own.getAllKeys(), own.getAll()].map(settled));
      if (names.length) setTriggerValue("found", Object.fromEntries(names.map((name, k) => [name, contents[k]])));
    });
  }
  for (const [name, content] of Object.entries(data ?? {})) {
    if (sent[name] === content) continue;
    sent[name] = content;
    attempt(async () => {
      const own = await store("readwrite");
      await settled(content ? own.put(content, name) : own.delete(name));
      // Or the next change in another tab would write its older list over this one.
      if (name === "examples") tabs.postMessage({ [name]: content });
    });
  }
}
