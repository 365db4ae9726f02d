// Has the browser ask before a reload or a closed tab loses overrules. This is not undone when
// the visitor goes to another of semsim's pages, since the overrules are still held there.
export default function ({ data }) {
  window.onbeforeunload = data.asks ? (event) => event.preventDefault() : null;
}
