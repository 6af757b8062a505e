// Keeps the element #live in step with the server's own rendering of this page, and shows #lost
// while the server does not answer. #live gets the event "renewed" after each change.

const PATIENCE_MS = 6000;
const live = document.getElementById("live");
const lost = document.getElementById("lost");
let shown = live.innerHTML;

function show(fresh) {
  if (fresh.innerHTML === shown) return;
  shown = fresh.innerHTML;
  const focused = document.activeElement?.id;
  live.replaceChildren(...fresh.childNodes);
  live.dispatchEvent(new Event("renewed"));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function refresh() {
  try {
    const answer = await fetch(location.href, { signal: AbortSignal.timeout(PATIENCE_MS) });
    if (answer.redirected) return location.reload(); // the login has ended
    show(new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("live"));
    lost.hidden = true;
  } catch {
    lost.hidden = false;
  }
  setTimeout(refresh, Number(live.dataset.everyMs));
}

refresh();
