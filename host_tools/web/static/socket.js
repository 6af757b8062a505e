// A WebSocket that reconnects. It never queues: by the time of a later connection, a bet or a roll
// would mean something else.

const NOT_ALLOWED = 4401;
const RETRY_MS = 1000;
const SILENCE_MS = 7000;

// `onStatus` is told whether the socket is open. `send` returns whether the message left.
// A server that has sent a beat is given up when it falls silent. `onStamp` gets a beat's stamp.
export function connect(path, { onMessage, onStatus = () => {}, onStamp = () => {} }) {
  const address = new URL(path, location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  let socket, silence, beats;

  function open() {
    socket = new WebSocket(address);
    socket.onopen = () => onStatus(true);
    // Loading the page again leads to the login, or to pairing.
    socket.onclose = ({ code }) => (code === NOT_ALLOWED ? location.reload() : retry());
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      beats ||= message.type === "beat";
      clearTimeout(silence);
      if (beats) silence = setTimeout(retry, SILENCE_MS);
      if (message.type !== "beat") onMessage(message);
      else if (message.stamp) onStamp(message.stamp);
    };
  }

  function retry() {
    clearTimeout(silence);
    socket.onopen = socket.onclose = socket.onmessage = null;
    socket.close();
    onStatus(false);
    setTimeout(open, RETRY_MS);
  }

  open();
  return {
    send(message) {
      if (socket.readyState !== WebSocket.OPEN) return false;
      socket.send(JSON.stringify(message));
      return true;
    },
  };
}
