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
      const kept = await store("readonly");
      const [names, contents] = await Promise.all([kept.getAllKeys(), kept.getAll()].map(settled));
      if (names.length) setTriggerValue("found", Object.fromEntries(names.map((name, index) => [name, contents[index]])));
    });
  }
  for (const [name, content] of Object.entries(data ?? {})) {
    if (sent[name] === content) continue;
    sent[name] = content;
    attempt(async () => {
      const kept = await store("readwrite");
      await settled(content ? kept.put(content, name) : kept.delete(name));
      // Or the next change in another tab would write its older list over this one.
      if (name === "examples") tabs.postMessage({ [name]: content });
    });
  }
}
