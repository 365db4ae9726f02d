export default function ({ data }) {
  const isStillHere = location.pathname.endsWith(data.page);
  if (data.query && isStillHere && !location.search) {
    history.replaceState(history.state, "", `?${data.query}${location.hash}`);
  }
}
