// On a page that loads this, the second half of a double Enter, click or tap does nothing, even if
// the first half has put another button in its way.

const DOUBLE_MS = 500;
const FINGER_PX = 24;

let first = null; // the last Enter or click, until something else is typed

const follows = ({ type, timeStamp }) => first?.type === type && timeStamp - first.timeStamp < DOUBLE_MS;

function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

function onKey(event) {
  const isEnter = event.key === "Enter";
  if (isEnter && (event.repeat || follows(event))) drop(event);
  first = isEnter ? event : null;
}

function onClick(event) {
  if (!event.detail) return; // a key made it
  // Two taps of a finger do not always count as a double click.
  const isSecondTap = follows(event) && Math.hypot(event.x - first.x, event.y - first.y) < FINGER_PX;
  if ((event.detail > 1 || isSecondTap) && event.target.closest("button")) drop(event);
  first = event;
}

addEventListener("keydown", onKey, true);
addEventListener("click", onClick, true);
addEventListener("input", () => (first = null), true);
