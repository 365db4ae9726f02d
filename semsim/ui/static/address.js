// Fills in the address of the page that asked for it. The visitor may have gone on to another.
const bare = (path) => path.replace(/\/$/, "");

export default function ({ data }) {
  const isStillHere = bare(location.pathname) === bare(data.path);
  if (data.query && isStillHere && !location.search) {
    history.replaceState(history.state, "", `?${data.query}${location.hash}`);
  }
}
