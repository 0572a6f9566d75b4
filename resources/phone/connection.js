// The WebSocket. It is opened again whenever it closes or stops answering.

function makeConnection(onOpen, onMessage, onLoss) {
  const PING_AFTER = 3000; // milliseconds, as are the others
  const ANSWER_WITHIN = 5000;
  const LONGEST_WAIT = 3000;
  const TOO_LARGE = 1009; // the WebSocket's own code for it
  let code = null; // null while no connection is wanted
  let socket = null;
  let retryTimer = null;
  let failures = 0;
  let heardAt = 0;
  let askedAt = null; // when the oldest message that has had no answer was sent

  function drop() {
    clearTimeout(retryTimer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function open() {
    drop();
    askedAt = Date.now();
    socket = new WebSocket("ws://" + location.host + "/socket");
    socket.onopen = onOpen;
    socket.onclose = (event) => lose(event.code === TOO_LARGE);
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      heardAt = Date.now();
      askedAt = null;
      if (message.type === "welcome") {
        code = message.code; // the whole code, which is never throttled
        failures = 0;
      }
      onMessage(message);
    };
  }

  // The wait is partly random, so that a class does not return all in the same instant.
  function lose(wasTooLarge) {
    drop();
    const wait = Math.min(LONGEST_WAIT, 300 * Math.pow(2, failures++));
    retryTimer = setTimeout(open, wait * (0.5 + Math.random() / 2));
    onLoss(wasTooLarge);
  }

  function send(message) {
    if (!socket || socket.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(Object.assign({ code }, message)));
    if (askedAt === null) askedAt = Date.now();
  }

  // After a locked screen or a change of Wi-Fi, a socket can look open and be dead.
  setInterval(() => {
    if (!socket) return;
    if (askedAt !== null && Date.now() - askedAt > ANSWER_WITHIN) lose(false);
    else if (Date.now() - heardAt > PING_AFTER) send({ type: "ping" });
  }, 1000);

  function checkNow() {
    if (code === null || document.hidden) return;
    if (socket) send({ type: "ping" });
    else open();
  }

  document.addEventListener("visibilitychange", checkNow);
  window.addEventListener("pageshow", checkNow);
  window.addEventListener("online", checkNow);
  window.addEventListener("offline", () => socket && lose(false));

  return {
    send,
    start(withCode) {
      code = withCode;
      open();
    },
    stop() {
      code = null;
      drop();
    },
  };
}
